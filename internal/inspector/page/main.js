// The inspector's page. Each module draws its own part; this one connects them to the server.

import {$} from './dom.js'
import * as editor from './editor.js'
import {setSight} from './elements.js'
import './keys.js'
import * as screen from './screen.js'
import {listen} from './server.js'
import {change, state} from './state.js'

function receiveStatus(status) {
  if (status.visionOnly && !state.status.visionOnly) {
    setSight('vision')
    for (const input of $('sights').elements) input.disabled = input.value != 'vision'
  }
  change('status', {status})
}

listen({screen: screen.receive, flow: editor.receive, status: receiveStatus}, linked => change('link', {linked}))
