// Running and saving the flow.

import {command} from './actions.js'
import {$, make} from './dom.js'
import {flush, selectedLines} from './editor.js'
import {ask, choice, choices, field, primary} from './prompt.js'
import {send} from './server.js'
import {on, state} from './state.js'
import {complain} from './status.js'

export const run = () => command('run', selectedLines())

export const stop = () => send('stop').catch(complain)

export async function save() {
  try {
    await flush()
    await send('save', {name: $('name').value})
  } catch (error) {
    if (error.status == 409) await saveElsewhere(error)
    else complain(error)
  }
  $('name').value = state.flow.name
}

async function saveElsewhere({message}) {
  const own = $('name').value == state.flow.name, name = field('Another name', $('name').value.replace(/(\.flow)?$/, '-2.flow'))
  await ask($('save').getBoundingClientRect(), [
    make('h3', {}, 'Not saved'), make('p', {}, message), name,
    choices(primary('save', 'Save under this name'), own && choice('load', 'Load the file')),
  ], {accept: chosen => send(chosen, {name: name.value})})
}

let shownName
on('flow', () => {
  const {name, folder, unsaved, exists} = state.flow
  if (name != shownName) $('name').value = shownName = name
  $('name').title = `In ${folder}`
  $('save').classList.toggle('unsaved', unsaved)
  $('save').textContent = exists && !unsaved ? 'Saved' : 'Save'
  document.title = `${unsaved ? '• ' : ''}${name} · mobagent inspector`
})

function nameRun() {
  const lines = selectedLines()
  $('run').lastChild.textContent = !lines ? 'Run' : lines.from == lines.to ? `Run line ${lines.from}` : `Run ${lines.from}–${lines.to}`
}

document.addEventListener('selectionchange', nameRun)
$('text').addEventListener('input', nameRun)
$('run').onclick = run
$('stop').onclick = stop
$('save').onclick = save
$('name').oninput = () => $('save').textContent = 'Save'
$('name').onkeydown = event => {
  if (event.key != 'Enter') return
  event.preventDefault()
  save()
}
// Whoever comes back from their own editor finds its changes here.
addEventListener('focus', () => send('refresh').catch(() => {}))
