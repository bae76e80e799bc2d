// The widgets. A Kit draws them and remembers where a tap does what.

import {circle, line, placed, shape} from './art.js'

export const ink = '#2b2350', paper = '#fff8ec'
const plates = {gold: ['#ffd166', '#d99a2b', ink], green: ['#1f9d63', '#157047', '#fff'], plain: ['#ece6ff', '#b4a8de', ink]}

// Icons are drawn within 24 units around the origin.
const icons = {
  back: (g, color) => line(g, 'M9 0H-8M-1-8L-9 0L-1 8', color, 2.6),
  close: (g, color) => line(g, 'M-7-7L7 7M7-7L-7 7', color, 2.6),
  menu: (g, color) => line(g, 'M-9-7H9M-9 0H9M-9 7H9', color, 2.6),
  search: (g, color) => line(g, `${circle(-2.5, -2.5, 6.5)}M2.5 2.5L9 9`, color, 2.6),
  more: (g, color) => shape(g, [-7.5, 0, 7.5].map(y => circle(0, y, 2.4)).join(''), color),
  settings(g, color) {
    const corners = Array.from({length: 24}, (_, i) => {
      const angle = (Math.floor(i / 4) * 60 + [-19, -12, 12, 19][i % 4] + 30) * Math.PI / 180, radius = i % 4 % 3 ? 11.5 : 8.2
      return `${radius * Math.cos(angle)} ${radius * Math.sin(angle)}`
    })
    g.fillStyle = color
    g.fill(new Path2D(`M${corners.join('L')}z${circle(0, 0, 3.9)}`), 'evenodd')
  },
}

export class Kit {
  targets = []

  constructor(g, width, height) {
    Object.assign(this, {g, width, height})
  }

  target(name, x, y, w, h, act) {
    this.targets.push({name, act, holds: (px, py) => Math.abs(px - x) <= w / 2 && Math.abs(py - y) <= h / 2})
  }

  // Like every widget, a box is placed by its centre.
  box(x, y, w, h, radius, color) {
    this.g.fillStyle = color
    this.g.beginPath()
    this.g.roundRect(x - w / 2, y - h / 2, w, h, radius)
    this.g.fill()
  }

  // text returns the width that it took.
  text(words, x, y, size, color = '#fff', textAlign = 'center', room = this.width - 24) {
    Object.assign(this.g, {font: `${size}px Nunito, sans-serif`, fillStyle: color, textAlign, textBaseline: 'middle'})
    this.g.fillText(words, x, y + size * 0.06, room)
    return Math.min(this.g.measureText(words).width, room)
  }

  button(label, x, y, w, h, look, act, name = label) {
    const [face, edge, color] = plates[look]
    this.box(x, y + 4, w, h, 14, edge)
    this.box(x, y, w, h, 14, face)
    this.text(label, x, y, h > 44 ? 21 : 18, color)
    this.target(name, x, y + 2, w, h + 4, act)
  }

  icon(name, x, y, act, color = '#fff') {
    placed(this.g, x, y, 1.05, () => icons[name](this.g, color))
    this.target(name, x, y, 44, 44, act)
  }

  field(name, hint, value, focused, x, y, w, h, act) {
    this.box(x, y, w + 5, h + 5, 14, focused ? '#ffd166' : '#b4a8de')
    this.box(x, y, w, h, 12, '#fff')
    const left = x - w / 2 + 16, taken = this.text(value || hint, left, y, 19, value ? ink : '#77719a', 'left', w - 36)
    if (focused) this.box(value ? left + taken + 5 : left - 6, y, 2, 24, 1, '#f2a33c')
    this.target(name, x, y, w, h, act)
  }

  coins(amount, x, y) {
    this.box(x, y, 170, 38, 19, '#120e30cc')
    this.text('Coins', x - 66, y, 17, '#d9d2ff', 'left')
    this.text(String(amount), x + 66, y, 20, '#ffd166', 'right')
  }

  // dim puts everything drawn so far out of reach. A tap on it is a stray one.
  dim() {
    this.box(this.width / 2, this.height / 2, this.width, this.height, 0, '#07051ab8')
    this.targets = []
  }
}
