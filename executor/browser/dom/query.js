// Finding elements anywhere on the page, also out of view. Needs sight.js and meaning.js.

// everything yields the elements under a root in the order in which they are drawn, through shadow roots and frames.
function* everything(root) {
  for (const element of Array.from(root.querySelectorAll('*'), plain)) {
    yield element
    const inner = element.shadowRoot ?? element.contentDocument
    if (inner) yield* everything(inner)
  }
}

const folded = text => tidy(text).toLowerCase()

function elementAt(root, x, y) {
  const hit = plain(root.elementFromPoint(x, y))
  if (hit?.contentDocument) {
    const rect = hit.getBoundingClientRect(), zoom = rect.width / hit.offsetWidth, style = styleOf(hit)
    const left = hit.clientLeft + parseFloat(style.paddingLeft), top = hit.clientTop + parseFloat(style.paddingTop)
    return elementAt(hit.contentDocument, (x - rect.left) / zoom - left, (y - rect.top) / zoom - top) ?? hit
  }
  return hit?.shadowRoot && hit.shadowRoot != root ? elementAt(hit.shadowRoot, x, y) ?? hit : hit
}

const elementOnScreenAt = (x, y) => elementAt(document, x + visualViewport.offsetLeft, y + visualViewport.offsetTop)

function focusedElement() {
  let focused = plain(document.activeElement)
  for (let inner; inner = (focused?.shadowRoot ?? focused?.contentDocument)?.activeElement;) focused = plain(inner)
  return focused
}

// byText keeps the innermost elements whose words fit.
function byText(by, value) {
  const wanted = folded(value), escaped = wanted.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')
  const pattern = new RegExp(by == 'label' ? `^${escaped}$` : `(?<![\\p{L}\\p{N}])${escaped}(?![\\p{L}\\p{N}])`, 'u')
  const names = element => [element.textContent, ...['aria-label', 'placeholder', 'alt'].map(name => element.getAttribute(name))]
  const fitting = Array.from(everything(document)).filter(element => names(element).some(name => pattern.test(folded(name))))
  return fitting.filter((element, i) => !fitting[i + 1] || !element.contains(real(fitting[i + 1])))
}

function find({by, value, x, y, nth, hidden}) {
  if (by == 'at:') {
    const hit = elementOnScreenAt(x, y)
    // What is written on a control stands for the control.
    return hit ? [lineage(hit).findLast(element => controlKinds.has(kindOf(element))) ?? hit] : []
  }
  const matches = by == 'id:' ? element => (element.getAttribute('id') ?? element.getAttribute('data-testid')) == value : matcherOf(by, value)
  let found = matches ? Array.from(everything(document)).filter(matches) : byText(by, value)
  const drawn = found.filter(element => (element.closest('select') ?? element).checkVisibility({visibilityProperty: true}))
  if (drawn.length || !hidden) found = drawn
  return nth ? found.slice(nth - 1, nth) : found
}
