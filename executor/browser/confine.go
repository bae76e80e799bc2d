package browser

// confineScript keeps shut what frames do not show and what would take the input: the context menu, once the page
// has had the event, and the question whether to hand a tel: or an app's link to another program. For mailto:,
// Chromium would not even ask.
const confineScript = `const refuse = event => event.preventDefault()
addEventListener('contextmenu', () => addEventListener('contextmenu', refuse, {once: true}), true)
globalThis.navigation?.addEventListener('navigate', event => /^(https?|file|about|blob|data):/.test(event.destination.url) || refuse(event))`

// webOnly is the policy for the links that confineScript does not hear of, such as a redirect's. They end on an error page.
const webOnly = `{"url_blocklist": ["*"], "url_allowlist": ["http:*", "https:*", "ws:*", "wss:*", "file:*", "about:*", "blob:*", "data:*", "chrome:*", "chrome-extension:*", "devtools:*"]}`
