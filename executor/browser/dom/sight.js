// What can be seen of an element. Boxes are [left, top, right, bottom] in CSS pixels of the element's own document.

// A form's fields hide its own members: with <input name="matches">, form.matches is that input. So a form is
// only ever handled through a stand-in, which takes each member from the prototype.
const standIns = new Map(), forms = new Map()
const real = node => forms.get(node) ?? node
function plain(node) {
  if (Object.prototype.toString.call(node) != '[object HTMLFormElement]' || forms.has(node)) return node
  if (!standIns.has(node)) {
    const standIn = new Proxy({}, {get(_, name) {
      const member = Reflect.get(Object.getPrototypeOf(node), name, node)
      return typeof member == 'function' ? (...values) => member.apply(node, values.map(real)) : member
    }})
    standIns.set(node, standIn)
    forms.set(standIn, node)
  }
  return standIns.get(node)
}
const elementsAt = (root, x, y) => root.elementsFromPoint(x, y).map(plain)

const styles = new Map()
function styleOf(element) {
  if (!styles.has(element)) styles.set(element, getComputedStyle(real(element)))
  return styles.get(element)
}

const sides = rect => [rect.left, rect.top, rect.right, rect.bottom]
const overlap = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])]
const union = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])]
const widthOf = box => box[2] - box[0]
const heightOf = box => box[3] - box[1]
// Text that is meant only for screen readers is squeezed into a pixel.
const hasRoom = box => widthOf(box) > 1.5 && heightOf(box) > 1.5
const isClear = color => /^rgba\(.*, 0\)$|\/ 0\)$/.test(color)

// The tree as it is drawn: with shadow roots and slots in place.
const parentOf = node => plain(node.assignedSlot ?? node.parentElement ?? node.parentNode?.host)
function childrenOf(element) {
  const slotted = element.localName == 'slot' ? element.assignedNodes() : []
  if (slotted.length) return slotted.map(plain)
  if (element.localName == 'details' && !element.open) return element.querySelectorAll(':scope > summary')
  return Array.from((element.shadowRoot ?? element).childNodes, plain)
}
function lineage(element) {
  const line = []
  for (; element; element = parentOf(element)) line.push(element)
  return line.reverse()
}

const inTopLayer = element => element.matches(':modal, :popover-open')

// A view is where an element's children can show: `clip` for those in the flow, `absolute` and `fixed` for those that
// leave it. `toFrame` turns a box into pixels of the frame, and `exposed` looks through the enclosing iframes.
function topView(scale) {
  const {offsetLeft: x, offsetTop: y, width, height} = visualViewport
  const zoom = scale * visualViewport.scale, clip = [x, y, x + width, y + height]
  const toFrame = box => box.map((side, i) => Math.round((side - (i % 2 ? y : x)) * zoom))
  return {clip, absolute: clip, fixed: clip, screen: clip, toFrame, exposed: () => true}
}

function frameView(iframe, view) {
  const rect = iframe.getBoundingClientRect(), style = styleOf(iframe), zoom = rect.width / iframe.offsetWidth
  const x = rect.left + (iframe.clientLeft + parseFloat(style.paddingLeft)) * zoom
  const y = rect.top + (iframe.clientTop + parseFloat(style.paddingTop)) * zoom
  const outward = box => box.map((side, i) => side * zoom + (i % 2 ? y : x))
  const inward = box => box.map((side, i) => (side - (i % 2 ? y : x)) / zoom)
  const clip = overlap(inward(view.clip), [0, 0, iframe.contentWindow.innerWidth, iframe.contentWindow.innerHeight])
  return {
    clip, absolute: clip, fixed: clip, screen: clip,
    toFrame: box => view.toFrame(outward(box)),
    exposed: box => isExposed(iframe, outward(box), view),
  }
}

// place gives the view that an element itself is in, and inside that of its children.
function place(element, view) {
  if (inTopLayer(element)) return {...view, clip: view.screen, absolute: view.screen, fixed: view.screen}
  const {position} = styleOf(element)
  return position == 'absolute' || position == 'fixed' ? {...view, clip: view[position]} : view
}

function inside(element, view) {
  const style = styleOf(element), page = element.ownerDocument
  if (style.display == 'contents' || element == page.documentElement) return view
  let {clip} = view
  // The body's overflow is the screen's, unless the root has its own.
  const lendsOverflow = element == page.body && styleOf(page.documentElement).overflow == 'visible'
  if (style.overflow != 'visible' && style.display != 'inline' && !lendsOverflow) {
    const own = overlap(clip, sides(element.getBoundingClientRect()))
    clip = clip.map((side, i) => (i % 2 ? style.overflowY : style.overflowX) == 'visible' ? side : own[i])
  }
  const holdsFixed = style.transform != 'none' || style.filter != 'none'
  return {...view, clip, absolute: holdsFixed || style.position != 'static' ? clip : view.absolute, fixed: holdsFixed ? clip : view.fixed}
}

const fills = style => !isClear(style.backgroundColor) || style.backgroundImage != 'none' || style.backdropFilter != 'none'
const pseudoFills = element => ['::before', '::after'].some(name => {
  const style = getComputedStyle(real(element), name)
  return style.content != 'none' && style.opacity != '0' && fills(style) && (style.position == 'fixed' || style.position == 'absolute')
})

const isFilledShape = element => element.matches('svg :is(path, rect)') && styleOf(element).fill != 'none' &&
  styleOf(element).fillOpacity != '0' && !isClear(styleOf(element).fill)

function paintsAt(element, x, y) {
  if (!element.checkVisibility({opacityProperty: true})) return false
  const root = element.shadowRoot
  return element.matches('img, canvas, video, iframe, embed, object, :modal') || fills(styleOf(element)) || pseudoFills(element) || isFilledShape(element) ||
    !!root && elementsAt(root, x, y).some(inner => inner.getRootNode() == root && paintsAt(inner, x, y))
}

// drawnOver orders two elements by z-index and then by their place in the document, for when a hit test cannot.
function drawnOver(upper, lower) {
  const a = lineage(upper), b = lineage(lower), fork = a.findIndex((element, i) => element != b[i])
  if (fork < 0 || fork == b.length) return false
  const layer = branch => {
    if (branch.some(inTopLayer)) return Infinity
    const positioned = branch.map(styleOf).filter(style => style.position != 'static')
    return positioned.length ? Number(positioned.find(style => style.zIndex != 'auto')?.zIndex ?? 0) : -0.5
  }
  const above = layer(a.slice(fork)), below = layer(b.slice(fork))
  return above == below ? !!(b[fork].compareDocumentPosition(real(a[fork])) & Node.DOCUMENT_POSITION_FOLLOWING) : above > below
}

// isExposed says whether the middle of box, where a tap would go, shows the element. What is clear hides nothing,
// and the element's own children hide it only if asked to.
function isExposed(element, box, view, childrenHide) {
  const x = (box[0] + box[2]) / 2, y = (box[1] + box[3]) / 2
  if (!view.exposed(box)) return false
  while (styleOf(element).display == 'contents') element = parentOf(element)
  const stack = elementsAt(element.getRootNode(), x, y)
  if (styleOf(element).pointerEvents == 'none') return !stack.some(other => drawnOver(other, element) && paintsAt(other, x, y))
  for (const other of stack) {
    if ((childrenHide ? other == element : lineage(other).includes(element)) || other.closest('label')?.control == element) return true
    if (lineage(element).includes(other) ? pseudoFills(other) : paintsAt(other, x, y)) return false
  }
  return false
}
