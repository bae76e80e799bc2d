// The walk over the page, which gives nodes in the form that tree.go reads.

const everywhere = [-Infinity, -Infinity, Infinity, Infinity]
// Their children are fallbacks, drawing commands or values.
const closedTags = new Set(['canvas', 'video', 'audio', 'object', 'iframe', 'img', 'input', 'textarea', 'progress', 'meter'])

// boxOf is the part of an element that is in view. The middle of a wrapped link's outline may miss it, so its longest row stands for it.
function boxOf(element, view) {
  const root = element == element.ownerDocument.documentElement
  const rects = styleOf(element).display == 'inline' ? Array.from(element.getClientRects(), sides) : []
  const boxes = rects.length ? rects : [root ? everywhere : sides(element.getBoundingClientRect())]
  return boxes.map(box => overlap(box, view.clip)).filter(hasRoom).sort((a, b) => widthOf(b) - widthOf(a))[0]
}

// A styled checkbox is often a clear input over a drawing of one, or a hidden input that its label stands for.
const isToggle = element => element.matches('input:is([type=checkbox i], [type=radio i])')
function hiddenToggleOf(label) {
  const toggle = label.localName == 'label' && label.control
  if (!toggle || !isToggle(toggle)) return
  const box = sides(toggle.getBoundingClientRect())
  if (!hasRoom(box) || box[2] < 0 || styleOf(toggle).visibility != 'visible' || styleOf(toggle).clip != 'auto') return toggle
}

function describe(element) {
  const subject = hiddenToggleOf(element) ?? element
  let kind = kindOf(subject)
  const flags = flagsOf(subject, kind)
  if (kind != 'input' && scrolls(element)) {
    flags.push('scrollable')
    kind ||= 'scroll'
  }
  return {
    kind, flags, class: element.localName, text: valueOf(subject, kind), name: nameOf(subject),
    id: subject.getAttribute('id') ?? subject.getAttribute('data-testid') ?? '',
    hint: tidy(element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder')),
  }
}

// fold gives a node the one text or picture that is all that it holds, as a native view would have it.
function fold(node, control) {
  const [only] = node.children, plain = node.children.length == 1 && !only.id && !only.matched && !only.flags?.length
  if (plain && only.kind == 'text' && (!node.kind || node.kind == 'button' || node.kind == 'link')) {
    return {...node, text: only.text, children: [], kind: node.kind || (control ? 'button' : 'text'), box: control ? node.box : only.box}
  }
  const wordless = !node.text && (!only || plain && only.kind == 'image')
  if (wordless && (node.kind == 'button' || node.kind == 'link' || control && only && !node.kind)) {
    return {...node, kind: 'icon', name: node.name || only?.name, children: []}
  }
  return node
}

// A flex row may set the words of one sentence side by side. A badge or a chip has a plate of its own.
function isPlainFlexItem(element) {
  const parent = parentOf(element), style = styleOf(element)
  return !!parent && /flex$/.test(styleOf(parent).display) && styleOf(parent).flexDirection == 'row' && !fills(style) && style.borderLeftWidth == '0px' && element.localName != 'li'
}

// visit adds an element's nodes to nodes. Its inline text goes to each of runs, the innermost first.
function visit(element, outer, nodes, runs, matches) {
  const style = styleOf(element), tag = element.localName
  if (style.display == 'none' || style.opacity == '0' && !isToggle(element)) return
  const view = place(element, outer), box = boxOf(element, view)
  const node = box ? {...describe(element), matched: !!matches?.(element)} : {flags: []}
  const control = controlKinds.has(node.kind) || node.flags.includes('clickable')
  const own = !!(node.kind || control || node.id || node.name || node.matched || box && tag == 'canvas')

  const floats = style.position == 'absolute' || style.position == 'fixed'
  const item = !floats && !control && isPlainFlexItem(element)
  const inline = item || style.display == 'inline' || style.display == 'contents' || /^inline-(block|flex)$/.test(style.display) && !control
  const markEdge = () => item && runs.forEach(run => run.atItemEdge = true)
  markEdge()
  const joins = inline && tag != 'br' && tag != 'iframe' && !(tag == 'text' && element.ownerSVGElement)
  if (!joins && !floats) runs.forEach(run => run.end())
  const children = own ? [] : nodes, ownRun = own || !joins ? new Run(children) : null
  const childRuns = [ownRun, ...(joins ? runs : [])].filter(Boolean)

  if (tag == 'iframe') {
    const root = box && element.contentDocument?.documentElement
    if (root) visit(root, frameView(element, view), children, [], matches)
  } else if (node.text === undefined && !closedTags.has(tag) && style.contentVisibility != 'hidden') {
    const inner = inside(element, view)
    for (const child of childrenOf(element)) {
      if (child.nodeType == Node.TEXT_NODE) childRuns.forEach((run, i) => run.add(child, inner, i > 0))
      else if (child.nodeType == Node.ELEMENT_NODE) visit(child, inner, children, childRuns, matches)
    }
  }
  ownRun?.end()
  markEdge()
  if (!own) return

  const seen = style.visibility == 'visible' && isExposed(element, box, view)
  if (seen || children.length && !control) nodes.push(fold({...node, matched: seen && node.matched, box: view.toFrame(box), children}, control))
  else nodes.push(...children)
}

function readPage(scale, by, selector) {
  let matches
  try {
    matches = matcherOf(by, selector)
  } catch {
    return {badSelector: true}
  }
  const roots = []
  if (document.documentElement) visit(document.documentElement, topView(scale), roots, [], matches)
  return {address: location.href, roots}
}
