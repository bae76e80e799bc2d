// The one small dialog, which asks for a text or offers a menu.

import {$, float, make} from './dom.js'
import {change} from './state.js'

const dialog = $('prompt')

export const field = (label, value = '', placeholder = '') => make('input', {ariaLabel: label, value, placeholder, spellcheck: false, autocomplete: 'off'})

export const choice = (value, ...content) => make('button', {value}, ...content)

export const primary = (value, label) => make('button', {value, className: 'primary'}, label)

export const choices = (...buttons) => make('div', {className: 'choices'}, ...buttons)

// ask shows content near a rectangle, and resolves to the value of the button that was chosen, or to nothing.
// If accept throws, the dialog stays open with its message, and with what was typed.
export function ask(near, content, {menu, accept} = {}) {
  const complaint = make('p', {className: 'failed', role: 'alert'}), form = make('form', {}, ...content, complaint)
  dialog.className = menu ? 'menu' : ''
  dialog.replaceChildren(form)
  dialog.showModal()
  float(dialog, near)
  const input = form.querySelector('input')
  input?.setSelectionRange(0, input.value.replace(/\.(png|flow)$/, '').length)
  change('spot')
  return new Promise(resolve => {
    form.onsubmit = async event => {
      event.preventDefault()
      try {
        await accept?.(event.submitter.value)
        dialog.close()
        resolve(event.submitter.value)
      } catch (error) {
        complaint.textContent = error.message
        float(dialog, near)
      }
    }
    dialog.oncancel = () => resolve()
  })
}

dialog.onpointerdown = ({clientX: x, clientY: y, target}) => {
  const box = dialog.getBoundingClientRect()
  if (target != dialog || box.left <= x && x <= box.right && box.top <= y && y <= box.bottom) return
  dialog.close()
  dialog.oncancel()
}

dialog.onpointermove = event => dialog.className == 'menu' && event.target.closest('button')?.focus()

dialog.onkeydown = event => {
  const by = {ArrowDown: 1, ArrowUp: -1}[event.key], buttons = [...dialog.querySelectorAll('button')]
  const named = !event.ctrlKey && !event.metaKey && buttons.find(button => button.querySelector('kbd')?.textContent == event.key.toUpperCase())
  if (!by && !named || dialog.className != 'menu') return
  event.preventDefault()
  event.stopPropagation()
  if (named) named.click()
  else buttons.at((buttons.indexOf(document.activeElement) + by) % buttons.length).focus()
}
