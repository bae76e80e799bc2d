// What the parts of the page share. Whoever changes it says so with a topic, and the others redraw.

export const state = {
  status: {},
  view: null, // the screen on show, with its bitmap
  sight: 'fused',
  verb: 'tap',
  // spot is what the pointer or the keys have chosen: {view, sight, element, x, y}, and later its description.
  spot: null,
  linked: true,
}

const topics = new EventTarget()

export function change(topic, values) {
  Object.assign(state, values)
  topics.dispatchEvent(new Event(topic))
}

export function on(names, redraw) {
  for (const name of names.split(' ')) topics.addEventListener(name, redraw)
}

export const elements = () => state.view?.maps?.[state.sight] ?? []

export function sourceOf({sources}) {
  if (!sources.includes('tree')) return 'vision'
  return sources.length > 1 ? 'both' : 'tree'
}

export const classOf = element => sourceOf(element) + (element.behind ? ' behind' : '')

export const centre = ([left, top, right, bottom]) => ({x: (left + right) >> 1, y: (top + bottom) >> 1})
