// The flow's text. The server keeps it, so every edit is sent at once and a reload loses nothing.

import {$, colour, make, span} from './dom.js'
import {send} from './server.js'
import {change, on, state} from './state.js'
import {complain} from './status.js'

// pause is how long, in ms, typing must rest before a fault is shown: every half-written step has one.
const pause = 600

const text = $('text')
let flow = {revision: -1, text: '', faults: [], results: {}}
let revision = -1, agreed = '' // the text that the server is known to have had at that revision
let sending = null, typing = null

// flush resolves once the server has the text.
export async function flush() {
  while (sending || text.value != agreed) await (sending ??= sendEdit().finally(() => sending = null))
  if (flow.revision > revision) adopt()
}

async function sendEdit() {
  const edited = text.value
  try {
    ({revision} = await send('edit', {text: edited, revision}))
    agreed = edited
  } catch (error) {
    // Another page has changed the flow. Its text comes in as an edit, so Ctrl+Z brings this one back.
    if (error.status == 409 && flow.revision > revision) adopt()
    throw error
  }
}

export function receive(latest) {
  const moved = latest.line && latest.line != flow.line
  flow = latest
  change('flow', {flow})
  if (!sending && text.value == agreed && flow.revision > revision) adopt()
  draw()
  if (moved) reveal(flow.line)
}

function adopt() {
  const first = revision < 0
  ;({revision, text: agreed} = flow)
  if (first) text.value = agreed
  else if (text.value != agreed) replaceText(agreed)
  draw()
}

// replaceText edits as typing would, which is the only way to keep the browser's undo.
function replaceText(wanted) {
  const focused = document.activeElement, locked = text.readOnly
  let same = 0
  while (same < wanted.length && wanted[same] == text.value[same]) same++
  same = same && wanted.lastIndexOf('\n', same - 1) + 1
  text.readOnly = false
  text.focus({preventScroll: true})
  text.setSelectionRange(same, text.value.length)
  if (document.activeElement == text) document.execCommand('insertText', false, wanted.slice(same))
  if (text.value != wanted) text.value = wanted
  text.readOnly = locked
  if (focused == document.body) text.blur()
  else focused.focus({preventScroll: true})
}

export function undo() {
  if (text.readOnly) return
  text.focus({preventScroll: true})
  document.execCommand('undo')
  text.setSelectionRange(text.selectionEnd, text.selectionEnd)
  $('glass').focus({preventScroll: true})
}

const marks = {passed: '✓', failed: '✕'}

function draw() {
  const lines = text.value.split('\n'), rows = $('lines'), current = text.value == flow.text
  const faults = current && !typing ? flow.faults : []
  while (rows.children.length > lines.length) rows.lastChild.remove()
  lines.forEach((line, i) => {
    const row = rows.children[i] ?? rows.appendChild(make('div')), result = flow.results[i + 1]
    if (row.textContent != line) row.replaceChildren(...colour(line))
    row.className = faults.some(fault => fault.line == i + 1) ? 'failed' : result?.status ?? ''
    row.dataset.result = !result ? '' : marks[result.status] ? `${span(result.ms)} ${marks[result.status]}` : result.status
  })
  $('faults').replaceChildren(...faults.map(({line, message}) =>
    make('li', {}, make('button', {onclick: () => goTo(line)}, line > 0 && make('b', {}, `Line ${line}`), message))))
  $('welcome').hidden = text.value != '' || revision < 0
}

function reveal(line) {
  const row = $('lines').children[line - 1]?.getBoundingClientRect(), frame = $('editor').getBoundingClientRect()
  if (row) $('editor').scrollTop += Math.min(0, row.top - frame.top) + Math.max(0, row.bottom + row.height - frame.bottom)
}

function goTo(line) {
  const end = text.value.split('\n').slice(0, line).join('\n').length
  text.focus({preventScroll: true})
  text.setSelectionRange(end, end)
  reveal(line)
}

// selectedLines returns the first and last line of the selection, or nothing.
export function selectedLines() {
  const lineAt = offset => text.value.slice(0, offset).split('\n').length
  return text.selectionEnd > text.selectionStart ? {from: lineAt(text.selectionStart), to: lineAt(text.selectionEnd - 1)} : null
}

text.oninput = () => {
  if (text.value != agreed) {
    clearTimeout(typing)
    typing = setTimeout(() => { typing = null; draw() }, pause)
    flush().catch(complain)
  }
  draw()
}

// The lines of a run's results, and the place of a recorded step, hold only if the text stays as it is meanwhile.
on('status link', () => text.readOnly = Boolean(state.status.busy) || !state.linked)
addEventListener('beforeunload', event => text.value != agreed && event.preventDefault())
