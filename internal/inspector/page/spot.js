// Choosing a spot of the screen, and showing what it is and the best target for it.

import {$, colour, float, make, place} from './dom.js'
import {inWindow} from './screen.js'
import {send} from './server.js'
import {centre, change, elements, on, sourceOf, state} from './state.js'

const area = ({bounds: [left, top, right, bottom]}) => (right - left) * (bottom - top)
const holds = ({bounds: [left, top, right, bottom]}, {x, y}) => left <= x && x < right && top <= y && y < bottom

// A click on one of these means that place in it, and not its middle.
const surfaces = ['list', 'scroll', 'pager', 'toolbar', 'tabs', 'bottom_nav', 'drawer', 'webview']
const isSurface = element => surfaces.includes(element.kind) || area(element) > state.view.width * state.view.height / 3

export const boxOf = ({element, x, y}) => element?.bounds ?? [x, y, x + 1, y + 1]

// request is the spot as the server takes it.
export const request = ({view, sight, element, x, y}) => ({view: view.id, sight, element: element?.id ?? 0, x, y})

let pointed // also while a step runs, when there is no map to choose from

export function pointAt(point) {
  const under = point ? elements().filter(element => holds(element, point) && !element.behind && !isSurface(element)) : []
  choose(under.sort((a, b) => area(a) - area(b))[0], point)
}

export function choose(element, point = element && centre(element.bounds)) {
  const {view, sight, spot: last} = state
  pointed = point
  if (!point || !view?.maps) return change('spot', {spot: null})
  const spot = {view, sight, element, x: point.x, y: point.y}
  if (element && last?.element == element && last.about && !last.about.placed) {
    Object.assign(spot, {about: last.about, described: last.described})
  } else if (last?.element?.label == element?.label && last?.element?.kind == element?.kind) {
    spot.about = last?.about // until the answer comes, so that a moving screen does not flicker
  }
  change('spot', {spot})
  describe()
}

let asking

// describe asks about the latest spot, one request at a time.
async function describe() {
  if (asking) return
  asking = true
  for (let spot; (spot = state.spot) && !spot.described;) {
    spot.about = await send('describe', {...request(spot), read: state.verb == 'read'}).catch(() => null)
    spot.described = true
    change('spot')
  }
  asking = false
}

// A click on a field asks what to type, and one on a page's list what to choose: no picture shows that list open.
export function verbFor({element}) {
  if (state.verb != 'tap') return state.verb
  if (element?.kind == 'select' && element.sources.includes('tree') && !state.status.phone) return 'select'
  return element?.flags?.includes('editable') ? 'type' : 'tap'
}

function facts({element, x, y}) {
  if (!element) return {point: `${x}, ${y}`}
  const [left, top, right, bottom] = element.bounds, percent = Math.round(100 * element.confidence)
  return {
    kind: [element.kind, element.icon, element.color].filter(Boolean).join(' · '),
    text: element.text, label: element.label != element.text && !element.unlabelled && element.label,
    state: element.flags?.join(', '), id: element.resource_id, class: element.class,
    box: `${right - left} × ${bottom - top} at ${left}, ${top}`,
    'seen by': element.sources.join(', ') + (sourceOf(element) == 'vision' ? ` · ${percent}% sure` : ''),
  }
}

function showDetails(spot) {
  $('target').replaceChildren(...colour(spot?.about?.target ?? '', true))
  $('advice').className = spot?.about?.placed ? 'warned' : ''
  $('advice').textContent = !spot ? 'Point at anything on the screen to see what it is, and how a flow would name it.'
    : spot.about?.placed ? 'This holds only while the layout does. Drag a box around it to cut a sprite instead.' : ''
  const rows = Object.entries(spot ? facts(spot) : {}).filter(([, value]) => value)
  $('facts').replaceChildren(...rows.flatMap(([name, value]) => [make('dt', {}, name), make('dd', {}, value)]))
}

on('spot verb status', () => {
  const spot = state.status.busy ? null : state.spot, step = spot?.about?.steps[verbFor(spot)]
  showDetails(spot)
  $('chosen').hidden = !spot
  $('tip').hidden = !step || $('prompt').open || !$('band').hidden
  if (!spot) return
  $('chosen').className = spot.element ? sourceOf(spot.element) : 'point'
  place($('chosen'), boxOf(spot), spot.view)
  if ($('tip').hidden) return
  $('tip').replaceChildren(...colour(step))
  const near = inWindow(boxOf(spot)), cursor = 14
  float($('tip'), spot.element ? near : {...near, bottom: near.bottom + cursor})
})

// The spot stays where it is when the map under it changes.
on('view sight', () => {
  const last = state.spot, same = element => element.kind == last.element.kind && `${element.bounds}` == `${last.element.bounds}`
  const again = last?.element && elements().find(same)
  if (again) choose(again, last)
  else pointAt(pointed)
})
