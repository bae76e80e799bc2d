// Showing the live screen and its boxes. A picture and its map always appear together.

import {$, make, place} from './dom.js'
import {address} from './server.js'
import {change, classOf, elements, on, state} from './state.js'

// reaction is about the least time, in ms, in which anyone responds to what they see.
const reaction = 250

let newest, loading, frozen = 0
const shown = [] // {id, since}, the latest last

export async function receive(view) {
  newest = view
  if (loading) return
  loading = true
  while (newest && !frozen) {
    const next = newest
    next.bitmap = next.picture == state.view?.picture ? state.view.bitmap : await load(next.picture)
    if (frozen) break
    if (newest == next) newest = null
    // A picture without a map cannot be clicked, and once the step has ended a better one is on its way.
    if (next.bitmap && (next.maps || state.status.busy)) show(next)
  }
  loading = false
}

// A picture is gone when newer ones have taken its place, and one of those is on its way.
const load = picture => fetch(address(`pictures/${picture}`)).then(reply => reply.blob()).then(createImageBitmap).catch(() => null)

function show(view) {
  const before = state.view?.bitmap
  document.body.style.setProperty('--shape', view.width / view.height)
  document.body.classList.toggle('landscape', view.width > view.height)
  shown.push({id: view.id, since: performance.now()})
  shown.splice(0, shown.length - 20)
  change('view', {view})
  if (view.bitmap == before) return
  paint()
  before?.close()
}

// paint shrinks the picture itself, since the browser's own quick way breaks up thin lettering.
function paint() {
  const canvas = $('picture'), pen = canvas.getContext('2d')
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio)
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio)
  pen.imageSmoothingQuality = 'high'
  if (state.view) pen.drawImage(state.view.bitmap, 0, 0, canvas.width, canvas.height)
}

new ResizeObserver(() => {
  paint()
  change('spot')
}).observe($('glass'))
addEventListener('scroll', () => change('spot'))

// aimedAt is the view that a person who acts now was reacting to.
export const aimedAt = () => (shown.findLast(view => performance.now() - view.since >= reaction) ?? shown[0]).id

// freeze keeps the picture as it is until the function that it returns is called.
export function freeze() {
  frozen++
  return () => --frozen || receive(newest)
}

export function ripple({x, y}) {
  const ring = make('div', {className: 'ripple', onanimationend: () => ring.remove()})
  Object.assign(ring.style, {left: `${100 * x / state.view.width}%`, top: `${100 * y / state.view.height}%`})
  $('glass').append(ring)
}

// inWindow converts a box of the screen to a rectangle of the window.
export function inWindow([left, top, right, bottom]) {
  const glass = $('glass').getBoundingClientRect(), scale = glass.width / state.view.width
  return {left: glass.left + left * scale, right: glass.left + right * scale, top: glass.top + top * scale, bottom: glass.top + bottom * scale}
}

// onScreen converts a pointer's place to the nearest pixel of the screen.
export function onScreen({clientX, clientY}) {
  const glass = $('glass').getBoundingClientRect(), {width, height} = state.view
  const along = (offset, shownSide, side) => Math.max(0, Math.min(side - 1, Math.floor(offset / shownSide * side)))
  return {x: along(clientX - glass.left, glass.width, width), y: along(clientY - glass.top, glass.height, height)}
}

on('view sight', () => {
  $('boxes').replaceChildren(...elements().map(element => place(make('div', {className: classOf(element)}), element.bounds, state.view)))
})
