// Building the page. Every string goes in as a text node, so nothing from a screen or a flow can become markup.

export const $ = id => document.getElementById(id)

export function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties)
  node.append(...children.filter(Boolean))
  return node
}

// place lays a node over a box of a screen, at whatever size that is shown.
export function place(node, [left, top, right, bottom], {width, height}) {
  const share = (pixels, side) => `${100 * pixels / side}%`
  Object.assign(node.style, {left: share(left, width), top: share(top, height), width: share(right - left, width), height: share(bottom - top, height)})
  return node
}

// float puts a fixed node below a rectangle of the window, or above it where there is no room.
export function float(node, {left, right, top, bottom}) {
  const gap = 8, {offsetWidth: width, offsetHeight: height} = node
  const y = bottom + height + 2 * gap > innerHeight ? top - height - gap : bottom + gap
  node.style.left = `${Math.max(gap, Math.min((left + right - width) / 2, innerWidth - width - gap))}px`
  node.style.top = `${Math.max(gap, y)}px`
}

const parts = /(?<string>"(?:\\.|[^"\\])*"?)|(?<comment>(?<!\S)#.*)|(?<name>\$\{[^}]*\}|\b(?:icon|image|id|css|xpath|at|color|app):(?:(?!")\S)*)|(?<verb>^\s*[\w-]+\??(?![\w:-]))/g

// colour returns a step, or with isTarget a target, as coloured pieces.
export function colour(step, isTarget) {
  const pieces = []
  let done = 0
  for (const found of step.matchAll(parts)) {
    const kind = Object.keys(found.groups).find(name => found.groups[name])
    pieces.push(step.slice(done, found.index), make('span', {className: isTarget && kind == 'verb' ? '' : kind}, found[0]))
    done = found.index + found[0].length
  }
  return [...pieces, step.slice(done)]
}

export const span = ms => ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`
