// What an element is for: its kind, state, name and value.

const roleKinds = new Map(Object.entries({
  button: 'button', tab: 'button', menuitem: 'button', option: 'button', treeitem: 'button', link: 'link',
  checkbox: 'checkbox', menuitemcheckbox: 'checkbox', radio: 'radio', menuitemradio: 'radio', switch: 'switch',
  textbox: 'input', searchbox: 'input', spinbutton: 'input', combobox: 'select', slider: 'slider', progressbar: 'progress',
  img: 'image', list: 'list', listbox: 'list', tablist: 'tabs', toolbar: 'toolbar',
}))
const tagKinds = new Map(Object.entries({
  button: 'button', summary: 'button', option: 'button', textarea: 'input', select: 'select', progress: 'progress', meter: 'progress',
  img: 'image', svg: 'image', video: 'image', ul: 'list', ol: 'list', iframe: 'webview',
}))
const inputKinds = new Map(Object.entries({
  button: 'button', submit: 'button', reset: 'button', image: 'button', file: 'button',
  checkbox: 'checkbox', radio: 'radio', range: 'slider', color: 'picker',
}))
const controlKinds = new Set(['button', 'link', 'input', 'checkbox', 'radio', 'switch', 'slider', 'select', 'picker'])

function kindOf(element) {
  const tag = element.localName, role = roleKinds.get(element.getAttribute('role'))
  if (tag == 'canvas') return '' // only its pixels can tell
  if (tag == 'input') return inputKinds.has(element.type) ? role ?? inputKinds.get(element.type) : 'input'
  if (tag == 'textarea' || element.isContentEditable && !plain(element.parentElement)?.isContentEditable) return 'input'
  if (tag == 'select' && (element.multiple || element.size > 1)) return 'list'
  return role ?? (tag == 'a' && element.hasAttribute('href') ? 'link' : tagKinds.get(tag) ?? '')
}

// A password stays one after a page's "show password" has changed its type.
const isSecret = element => element.matches('input[type=password i], input[autocomplete*=password i]') ||
  (styleOf(element).webkitTextSecurity ?? 'none') != 'none'

function scrolls(element) {
  const style = styleOf(element), root = element == element.ownerDocument.documentElement
  const moves = overflow => overflow == 'auto' || overflow == 'scroll' || root && overflow == 'visible'
  return moves(style.overflowY) && element.scrollHeight > element.clientHeight + 1 ||
    moves(style.overflowX) && element.scrollWidth > element.clientWidth + 1
}

function looksClickable(element) {
  if (element.matches('canvas, body, html') || element.querySelector(':scope > canvas')) return false
  const parent = parentOf(element)
  return element.hasAttribute('onclick') || styleOf(element).cursor == 'pointer' && !(parent && styleOf(parent).cursor == 'pointer')
}

function flagsOf(element, kind) {
  if (!kind) return looksClickable(element) ? ['clickable'] : []
  const control = controlKinds.has(kind)
  return Object.entries({
    clickable: control || looksClickable(element),
    editable: kind == 'input' && !element.readOnly,
    checked: element.matches('input:checked, [aria-checked=true], [aria-pressed=true]'),
    selected: element.matches('option:checked, [aria-selected=true], [aria-current]:not([aria-current=false])'),
    focused: control && element.matches(':focus'),
    disabled: element.matches(':disabled') || !!element.closest('[aria-disabled=true]'),
    password: kind == 'input' && isSecret(element),
  }).filter(([, set]) => set).map(([name]) => name)
}

// Icon fonts keep their glyphs in the private use area.
const tidy = text => (text ?? '').replace(/[\uE000-\uF8FF\u00AD\u200B]/g, '').replace(/\s+/g, ' ').trim().toWellFormed()

// wordsOf reads a label, without the values of the fields that it wraps.
function wordsOf(node) {
  if (node?.nodeType == Node.TEXT_NODE) return node.data
  if (node?.nodeType != Node.ELEMENT_NODE || node.matches('select, textarea, script, style') || isSecret(node)) return ''
  const words = Array.from(childrenOf(node), wordsOf).join('')
  return styleOf(node).display == 'inline' ? words : ` ${words} `
}

// nameOf gives the accessible name, unless that is merely the text on the element.
function nameOf(element) {
  const labels = (element.getAttribute('aria-labelledby') ?? '').split(/\s+/).filter(Boolean).map(id => plain(element.getRootNode().getElementById(id)))
  return tidy(labels.map(wordsOf).join(' ')) || tidy(element.getAttribute('aria-label')) ||
    tidy(Array.from(element.labels ?? [], wordsOf).join(' ')) || tidy(element.getAttribute('alt')) ||
    tidy(element.localName == 'svg' ? element.querySelector(':scope > title')?.textContent : element.getAttribute('title'))
}

const defaultCaptions = new Map([['submit', 'Submit'], ['reset', 'Reset']])

// valueOf gives what a control shows without a text node, or undefined if its children tell.
function valueOf(element, kind) {
  if (kind == 'input') return isSecret(element) ? '' : (element.value ?? element.innerText.trim()).toWellFormed()
  if (element.localName == 'select' && kind == 'select') return tidy(element.selectedOptions[0]?.label)
  if (element.localName == 'option') return tidy(element.label)
  if (element.matches('input:is([type=button i], [type=submit i], [type=reset i])')) return tidy(element.value || defaultCaptions.get(element.type))
}
