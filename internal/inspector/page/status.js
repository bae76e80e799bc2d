// What the device is doing, how the last thing ended, and whether mobagent can be reached.

import {$, colour, make} from './dom.js'
import {on, state} from './state.js'

function say({tone, title, step, text}) {
  $('outcome').className = tone
  $('outcome').replaceChildren(make('b', {}, title), ...step ? [make('code', {}, ...colour(step)), text ? '\n' : ''] : [], text ?? '')
}

export function complain(error) {
  say({tone: 'warned', title: 'Not done', text: error.message})
}

let said

on('status link view', () => {
  const {device, phone, busy, outcome, problem} = state.status
  const trouble = state.linked ? problem : 'mobagent has stopped.\nStart `mobagent inspect` again, and open the address that it prints.'
  if (outcome && outcome.number != said) say(outcome)
  said = outcome?.number
  document.body.classList.toggle('busy', Boolean(busy))
  document.body.classList.toggle('unreachable', Boolean(trouble))
  $('problem').textContent = trouble || (state.view?.obstacle ?? '')
  $('problem').hidden = !$('problem').textContent
  $('pulse').className = trouble ? 'failed' : busy ? 'working' : 'passed'
  // Stop takes Run's place, and the focus with it.
  const [shown, hidden] = busy ? [$('stop'), $('run')] : [$('run'), $('stop')], focused = document.activeElement == hidden
  shown.hidden = false
  hidden.hidden = true
  if (focused) shown.focus()
  for (const button of document.querySelectorAll('[data-for]')) button.hidden = (button.dataset.for == 'phone') != phone
  $('device-name').textContent = device ?? ''
})
