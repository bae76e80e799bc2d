// The keyboard. The help panel lists what it does.

import {act, cut, offer, setVerb, verbKeys} from './actions.js'
import {$} from './dom.js'
import {undo} from './editor.js'
import {setSight, stepThrough} from './elements.js'
import {run, save, stop} from './file.js'
import {abandonPress} from './pointer.js'
import {state} from './state.js'

function escape() {
  abandonPress()
  setVerb('tap')
  if (state.status.busy) stop()
  else $('glass').focus({preventScroll: true})
}

const withSpot = use => () => state.spot && !state.status.busy && use(state.spot)

const plain = {
  1: () => setSight('tree'), 2: () => setSight('vision'), 3: () => setSight('fused'),
  '/': () => $('step').focus(), '?': () => $('help').togglePopover(),
  m: withSpot(offer), c: withSpot(({element}) => element && cut(element.bounds)),
}
for (const [key, verb] of Object.entries(verbKeys)) plain[key] = () => state.spot ? act(state.spot, verb) : setVerb(verb)

const inList = {arrowdown: () => stepThrough(1), arrowup: () => stepThrough(-1), enter: withSpot(act)}
const onScreen = {...inList, arrowright: inList.arrowdown, arrowleft: inList.arrowup}

function handlerFor({key, target, ctrlKey, metaKey, altKey}) {
  const writing = target.matches('textarea, input:not([type=radio], [type=checkbox])')
  key = key.toLowerCase()
  if (ctrlKey || metaKey) return {s: save, enter: run, z: !writing && undo}[key]
  if (altKey) return null
  if (key == 'escape') return !$('help').matches(':popover-open') && escape
  if (target == $('filter')) return inList[key]
  return !writing && (plain[key] ?? ([document.body, $('glass'), $('elements')].includes(target) && onScreen[key]))
}

addEventListener('keydown', event => {
  const handle = !$('prompt').open && !event.isComposing && handlerFor(event)
  if (!handle) return
  event.preventDefault()
  // A key that is held down moves on through the list, and never acts twice.
  if (!event.repeat || event.key.startsWith('Arrow')) handle()
})
