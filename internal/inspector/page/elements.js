// The list of elements, and the switch between the maps.

import {act, offer} from './actions.js'
import {$, make} from './dom.js'
import {choose} from './spot.js'
import {change, classOf, elements, on, state} from './state.js'

const list = $('elements')
let listed = []

const noTree = {
  pending: 'Reading the tree…',
  off: 'With --vision-only the tree is never asked for.',
  none: 'This screen has no tree, as is usual in games. Vision does without.',
  ready: 'The tree lists nothing here, as is usual in games. Vision does without.',
}

function draw() {
  if (!state.view?.maps) return // while a step runs, the last list stays
  const words = $('filter').value.toLowerCase().split(/\s+/)
  const fits = element => words.every(word => [element.label, element.text, element.kind, element.icon, element.resource_id].join(' ').toLowerCase().includes(word))
  listed = elements().filter(fits)
  // Rows are kept, since a click is lost if its row is replaced between press and release.
  while (list.children.length > listed.length) list.lastChild.remove()
  listed.forEach((element, i) => {
    const row = list.children[i] ?? list.appendChild(make('li', {id: `element-${i}`, role: 'option'}, make('bdi'), make('small')))
    row.className = classOf(element)
    row.firstChild.textContent = element.label
    row.lastChild.textContent = element.kind
  })
  $('no-elements').hidden = listed.length > 0
  $('no-elements').textContent = elements().length ? 'Nothing fits the filter.' : state.sight == 'tree' ? noTree[state.view.tree] : 'Nothing was found on this screen.'
  $('timing').textContent = state.view.tree == 'pending' ? 'reading the tree…' : `${state.view.ms} ms`
  for (const input of $('sights').elements) {
    input.nextElementSibling.textContent = input.value == 'tree' && state.view.tree == 'pending' ? '…' : state.view.maps[input.value]?.length ?? '–'
  }
  mark()
}

function mark() {
  const chosen = list.children[listed.indexOf(state.spot?.element)]
  for (const row of list.children) row.ariaSelected = row == chosen
  list.setAttribute('aria-activedescendant', chosen?.id ?? '')
  if (!chosen || list.matches(':hover')) return
  // Not scrollIntoView, which in a narrow window would move the page too.
  const row = chosen.getBoundingClientRect(), frame = list.getBoundingClientRect()
  list.scrollTop += Math.min(0, row.top - frame.top) + Math.max(0, row.bottom - frame.bottom)
}

export function stepThrough(by) {
  const at = listed.indexOf(state.spot?.element)
  choose(listed.at(at < 0 && by < 0 ? -1 : (at + by) % listed.length))
}

export function setSight(sight) {
  const input = $('sights').querySelector(`[value=${sight}]`)
  if (input.disabled) return
  input.checked = true
  change('sight', {sight})
}

function chooseRow(event) {
  const element = listed[[...list.children].indexOf(event.target.closest('li'))]
  if (element != state.spot?.element) choose(element)
  return element
}

list.onpointermove = chooseRow
list.onpointerleave = () => $('prompt').open || choose(null)
list.onclick = event => chooseRow(event) && act(state.spot)
list.oncontextmenu = event => {
  event.preventDefault()
  if (chooseRow(event)) offer(state.spot)
}
$('filter').oninput = draw
$('sights').onchange = event => setSight(event.target.value)
on('view sight', draw)
on('spot', mark)
