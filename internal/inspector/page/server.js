// The page's line to mobagent: requests one way, and the screen, the flow and the status pushed the other.

const token = new URLSearchParams(location.search).get('token')

export const address = path => `api/${path}?token=${encodeURIComponent(token)}`

export async function send(path, body = {}) {
  const request = {method: 'POST', headers: {'Content-Type': 'application/json'}, body: JSON.stringify(body)}
  const reply = await fetch(address(path), request).catch(() => { throw new Error('mobagent does not answer') })
  if (!reply.ok) throw Object.assign(new Error((await reply.text()).trim()), {status: reply.status})
  return reply.json()
}

// listen calls a handler for each event while the page can be seen. A hidden page hangs up, which lets the device rest.
export function listen(handlers, onLink) {
  let events
  const follow = () => {
    events?.close()
    if (document.hidden) return
    events = new EventSource(address('events'))
    events.onopen = () => onLink(true)
    events.onerror = () => onLink(false)
    for (const [name, handle] of Object.entries(handlers)) events.addEventListener(name, event => handle(JSON.parse(event.data)))
  }
  document.addEventListener('visibilitychange', follow)
  follow()
}
