// Reading and working one element.

const unread = 'script, style, template, noscript, link, meta'
const keptAttributes = /^(id|class|name|type|href|src|alt|title|role|for|placeholder|action|method|disabled|colspan|rowspan|aria-.*|data-testid)$/
const voidTags = new Set(['img', 'input', 'br', 'hr', 'source', 'col', 'area', 'wbr'])
const escaped = text => text.replace(/[&<>"]/g, c => ({'&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;'})[c])

// attributeOf gives a control's present value and state, where its markup has only the first ones.
function attributeOf(element, name) {
  if (name.toLowerCase() == 'value' && element.matches('input, textarea, select')) return isSecret(element) ? '' : element.value
  if ((name == 'checked' || name == 'selected') && name in element) return String(element[name])
  return element.getAttribute(name)
}

// cleanHTML leaves out scripts, styles, comments, what is hidden, drawings and embedded data.
function cleanHTML(node, isRoot) {
  if (node.nodeType == Node.TEXT_NODE) return isSecret(parentOf(node)) ? '' : escaped(node.data.replace(/\s+/g, ' '))
  if (node.nodeType != Node.ELEMENT_NODE || !isRoot && (node.matches(unread) || styleOf(node).display == 'none')) return ''
  const tag = node.localName
  const attributes = Array.from(node.attributes, ({name, value}) => [name, value]).filter(([name, value]) => keptAttributes.test(name) && !value.startsWith('data:'))
  if (node.matches('input, option') && !isSecret(node) && node.value) attributes.push(['value', node.value])
  if (node.matches(':checked')) attributes.push([tag == 'option' ? 'selected' : 'checked', ''])
  const start = `<${tag}${attributes.map(([name, value]) => value ? ` ${name}="${escaped(value)}"` : ` ${name}`).join('')}>`
  if (voidTags.has(tag)) return start
  if (tag == 'textarea') return `${start}${escaped(attributeOf(node, 'value'))}</${tag}>`
  const children = tag == 'svg' ? [] : node.contentDocument?.body ? [node.contentDocument.body] : childrenOf(node)
  return `${start}${Array.from(children, child => cleanHTML(child)).join('').trim()}</${tag}>`
}

function textOf(element) {
  if (isSecret(element)) return ''
  const shadowed = element.shadowRoot && tidy(wordsOf(element))
  return (valueOf(element, kindOf(element)) ?? (shadowed || (element.innerText ?? element.textContent))).trim().toWellFormed()
}

const aspects = {text: textOf, html: element => cleanHTML(element, true).toWellFormed(), attribute: attributeOf}

const controlOf = element => element.closest('label')?.control ?? element

// eventClasses holds the kinds of event that pages ask more of than a name.
const eventClasses = [[/^pointer/, 'PointerEvent'], [/^mouse|click$|^contextmenu$/, 'MouseEvent'], [/^key/, 'KeyboardEvent'], [/^focus|^blur$/, 'FocusEvent']]

function fire(element, name) {
  const kind = element.ownerDocument.defaultView[eventClasses.find(([names]) => names.test(name))?.[1] ?? 'Event']
  const staysPut = /^(focus|blur|(mouse|pointer)(enter|leave))$/.test(name)
  element.dispatchEvent(new kind(name, {bubbles: !staysPut, cancelable: true, composed: true}))
}

// An operation returns nothing, or why it refuses.
const operations = {
  fire,
  'scroll-to': element => void element.scrollIntoView({block: 'center', inline: 'nearest', behavior: 'instant'}),
  focus(element) {
    const control = controlOf(element)
    control.focus()
    if (control.getRootNode().activeElement != control) return {reason: 'it cannot take the focus'}
  },
  select(element, wanted) {
    const list = element.closest('select') ?? controlOf(element)
    if (list.localName != 'select') return {noList: true}
    if (list.matches(':disabled')) return {reason: 'the list is disabled; to wait for it, add `enabled`'}
    const all = Array.from(list.options)
    const fitting = [option => tidy(option.label) == tidy(wanted), option => folded(option.label) == folded(wanted), option => option.value == wanted]
      .map(fits => all.filter(fits)).find(found => found.length)
    if (!fitting) return {options: all.map(option => tidy(option.label))}
    if (new Set(fitting.map(option => option.value)).size > 1) return {reason: `${fitting.length} options are called that; name one by its value`}
    if (fitting[0].matches(':disabled')) return {reason: 'that option is disabled'}
    fitting[0].selected = true
    for (const name of ['input', 'change']) fire(list, name)
  },
}

function ignoresKeys(touched) {
  const focused = focusedElement()
  if (focused?.matches(':read-write, iframe, embed, object, canvas, [role=application], [role=textbox]') || focused?.localName.includes('-')) return false
  // A game takes its keys wherever the focus is, and may have a layer of its own over its canvas.
  return !Array.from(everything(document)).some(element => element.matches('canvas, iframe, embed, object') &&
    (element.ownerDocument == touched?.ownerDocument) && hasRoom(overlap(sides(element.getBoundingClientRect()), sides(touched.getBoundingClientRect()))))
}
