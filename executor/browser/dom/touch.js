// What a gesture needs to know of the element under the finger.

// pressLong treats the next touch as a phone treats a long one: it sends contextmenu, and no click.
// Chromium takes an injected touch of any length for a tap.
function pressLong(element, delay) {
  if (!element || element.localName == 'iframe') return // a foreign frame takes the touch unheard
  const view = element.ownerDocument.defaultView, ended = new AbortController(), options = {signal: ended.signal, passive: false, capture: true}
  view.addEventListener('touchstart', start => {
    const {clientX, clientY} = start.touches[0], target = start.composedPath()[0]
    const menu = new PointerEvent('contextmenu', {bubbles: true, cancelable: true, composed: true, pointerType: 'touch', clientX, clientY})
    const timer = setTimeout(() => start.defaultPrevented || target.dispatchEvent(menu), delay)
    for (const name of ['touchend', 'touchcancel']) view.addEventListener(name, end => {
      clearTimeout(timer)
      if (end.cancelable) end.preventDefault()
      ended.abort()
    }, options)
  }, options)
}

const isDraggable = element => !!element?.closest('[draggable=true]')
