// matcherOf returns the test of a CSS selector or an XPath expression, and throws if it is malformed.
function matcherOf(by, value) {
  if (by == 'css:') {
    document.createDocumentFragment().querySelector(value)
    return element => element.matches(value)
  }
  if (by != 'xpath:') return
  const results = new Map()
  const resultIn = page => {
    if (!results.has(page)) {
      const found = page.evaluate(value, page, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE)
      const nodes = Array.from({length: found.snapshotLength}, (_, i) => found.snapshotItem(i))
      results.set(page, new Set(nodes.map(plain).map(node => plain(node.nodeType == Node.TEXT_NODE ? node.parentElement : node.ownerElement ?? node))))
    }
    return results.get(page)
  }
  resultIn(document)
  return element => resultIn(element.ownerDocument).has(element)
}
