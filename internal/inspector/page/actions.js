// Turning a click, a drag or a button into a step. The server writes the step; the page only says what was meant.

import {$, colour, make, place} from './dom.js'
import {flush} from './editor.js'
import {ask, choice, choices, field, primary} from './prompt.js'
import {aimedAt, freeze, inWindow, ripple} from './screen.js'
import {send} from './server.js'
import {boxOf, request, verbFor} from './spot.js'
import {change, state} from './state.js'
import {complain} from './status.js'

export const verbKeys = {t: 'type', e: 'expect', r: 'read', l: 'long-press'}

// command has the device do something, once the server has the latest edits. It resolves to whether that passed.
export async function command(path, body) {
  try {
    await flush()
    return (await send(path, {...body, record: $('record').checked})).passed
  } catch (error) {
    complain(error)
    return false
  }
}

// hold keeps the view on show, here and in the server, while the user makes up their mind.
export function hold() {
  const views = {view: state.view.id, earlier: aimedAt()}
  return {views, kept: send('hold', views).catch(() => {}), release: freeze()}
}

export function setVerb(verb) {
  $('verbs').querySelector(`[value=${verb}]`).checked = true
  change('verb', {verb})
}

export async function act(spot, verb = verbFor(spot), held = hold()) {
  const details = state.status.busy ? null : await detailsFor(spot, verb).catch(complain)
  held.release()
  if (!details) return
  setVerb('tap')
  ripple(spot)
  await held.kept
  await command('touch', {...request(spot), ...held.views, verb, ...details})
}

async function detailsFor(spot, verb) {
  if (!['type', 'read', 'select'].includes(verb)) return {}
  const about = await send('describe', {...request(spot), read: true}), near = inWindow(boxOf(spot))
  if (!about.steps[verb]) throw new Error('there is no text to read there')
  const title = make('h3', {}, make('code', {}, ...colour(about.steps[verb])))
  if (verb == 'read') {
    const name = field('The variable', about.variable)
    return await ask(near, [title, name, choices(primary('read', 'Read'))]) && {text: name.value}
  }
  if (verb == 'select') {
    const option = field('The option', '', 'The option, as the list words it')
    return await ask(near, [title, option, choices(primary('select', 'Select'))]) && {text: option.value}
  }
  const text = field('The text', '', 'What to type'), enter = make('input', {type: 'checkbox'})
  const secret = spot.element?.flags?.includes('password') && make('p', {}, 'To keep a password out of the flow, start with --secret NAME and type ${NAME}.')
  const chosen = await ask(near, [title, text, secret, make('label', {}, enter, 'Then press Enter'), choices(primary('type', 'Type'), choice('tap', 'Only tap it'))])
  return chosen && {verb: chosen, text: text.value, enter: enter.checked}
}

// offer shows every step that a spot allows.
export async function offer(spot) {
  if (state.status.busy) return
  const held = hold(), about = await send('describe', {...request(spot), read: true}).catch(complain)
  const row = (value, label, key) => choice(value, label, key && make('kbd', {}, key.toUpperCase()))
  const rows = ['tap', 'double-tap', 'long-press', 'type', 'select', 'expect', 'read'].filter(verb => about?.steps[verb])
    .map(verb => row(verb, make('code', {}, ...colour(about.steps[verb])), Object.keys(verbKeys).find(key => verbKeys[key] == verb)))
  const chosen = about && await ask(inWindow(boxOf(spot)), [...rows, spot.element && row('cut', 'Cut as a sprite…', 'c')], {menu: true})
  if (chosen == 'cut') cut(spot.element.bounds, null, held)
  else if (chosen) act(spot, chosen, held)
  else held.release()
}

// cut offers to save a box as a sprite, or to move a finger along the drag that drew it.
export async function cut(box, drag, held = hold()) {
  const [left, top, right, bottom] = box, preview = make('canvas', {width: right - left, height: bottom - top})
  preview.getContext('2d').drawImage(state.view.bitmap, -left, -top)
  place($('band'), box, state.view).hidden = false
  const name = field("The sprite's file", state.status.sprite)
  const chosen = await ask(inWindow(box), [
    make('h3', {}, `Cut a sprite of ${preview.width} × ${preview.height}`), preview, name,
    choices(primary('tap', 'Cut and tap'), choice('expect', 'Cut and expect'), choice('cut', 'Only cut')),
    drag && choices('Or move a finger:', choice('swipe', 'Swipe'), choice('drag', 'Drag')),
  ], {accept: async verb => {
    if (verb != 'swipe' && verb != 'drag') await send('cut', {view: held.views.view, box, name: name.value})
  }})
  $('band').hidden = true
  held.release()
  if (chosen == 'swipe' || chosen == 'drag') await command('stroke', {...held.views, verb: chosen, path: [drag.from.x, drag.from.y, drag.to.x, drag.to.y]})
  else if (chosen && chosen != 'cut') await command('sprite', {...held.views, verb: chosen, box, name: name.value})
}

for (const button of document.querySelectorAll('[data-step]')) button.onclick = () => command('step', {step: button.dataset.step})

$('launch').onclick = async () => {
  const app = field('The app', state.view?.app, 'Settings, or com.example.app'), fresh = make('input', {type: 'checkbox', checked: true})
  const content = [make('h3', {}, 'Launch an app'), app, make('label', {}, fresh, 'Restart it, so that every run begins alike'), choices(primary('launch', 'Launch'))]
  if (await ask($('launch').getBoundingClientRect(), content)) await command('start', {verb: 'launch', text: app.value, fresh: fresh.checked})
}

$('open').onclick = async () => {
  const url = field('The address', '', 'https://…')
  if (await ask($('open').getBoundingClientRect(), [make('h3', {}, 'Open a page'), url, choices(primary('open', 'Open'))])) await command('start', {verb: 'open', text: url.value})
}

$('any-step').onsubmit = async event => {
  event.preventDefault()
  const step = $('step').value
  if (step.trim() && await command('step', {step}) && $('step').value == step) $('step').value = ''
}

$('verbs').onchange = event => setVerb(event.target.value)
