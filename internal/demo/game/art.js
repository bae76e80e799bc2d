// The pictures: the sky, what drifts in it, the balloon and the shop's goods.

import {dice} from './chance.js'

const dusk = dice('palette').pick([
  {sky: ['#141a46', '#43307f', '#b9548b', '#ffb073'], hills: ['#6b3a7c', '#40285f', '#221943'], cloth: '#ff6b6b'},
  {sky: ['#0b1e45', '#174f86', '#2f9bb0', '#c9efc0'], hills: ['#2a7590', '#1a4d70', '#0f2b4a'], cloth: '#ff8a4c'},
  {sky: ['#1c1240', '#5a2470', '#d0525f', '#ffcb77'], hills: ['#8c3a62', '#562453', '#2a1538'], cloth: '#2ec4b6'},
])

export function shape(g, outline, fill) {
  g.fillStyle = fill
  g.fill(new Path2D(outline))
}

export function line(g, outline, color, width) {
  Object.assign(g, {strokeStyle: color, lineWidth: width, lineCap: 'round', lineJoin: 'round'})
  g.stroke(new Path2D(outline))
}

export const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`

// placed draws around (x, y) at a scale.
export function placed(g, x, y, scale, draw) {
  g.save()
  g.transform(scale, 0, 0, scale, x, y)
  draw()
  g.restore()
}

export function drawSky(g, width, height) {
  const random = dice('sky'), sky = g.createLinearGradient(0, 0, 0, height * 0.9)
  dusk.sky.forEach((color, i) => sky.addColorStop([0, 0.4, 0.78, 1][i], color))
  g.fillStyle = sky
  g.fillRect(0, 0, width, height)
  for (let i = 0; i < 70; i++) {
    shape(g, circle(random.between(0, width), random.between(0, height * 0.55), random.between(0.3, 0.9)), '#ffffff88')
  }
  shape(g, circle(random.between(0.2, 0.8) * width, height * 0.85, 58), '#fff3d1aa')
  dusk.hills.forEach((color, i) => {
    const phase = random.between(0, 9), level = height * (0.85 + 0.05 * i)
    let ridge = `M0 ${height}`
    for (let x = 0; x < width + 4; x += 4) ridge += `L${x} ${level + 15 * Math.sin(x / 55 + phase) + 6 * Math.sin(x / 23 + 2 * phase)}`
    shape(g, `${ridge}V${height}z`, color)
  })
}

const drift = dice('drift')
const sparks = Array.from({length: 18}, () => ({x: drift.between(0, 1), y: drift.between(0, 1), speed: drift.between(14, 34), size: drift.between(1, 2.2)}))
const clouds = [0.16, 0.47, 0.72].map(y => ({x: drift.between(0, 1), y, speed: drift.between(6, 14), size: drift.between(0.8, 1.3)}))

export function drawDrift(g, width, height, seconds) {
  for (const {x, y, speed, size} of clouds) {
    placed(g, (x * width + speed * seconds) % (width + 180) - 90, y * height, size,
      () => shape(g, 'M-50 12a13 13 0 0 1 2-26a22 22 0 0 1 40-10a17 17 0 0 1 30 8a14 14 0 0 1 22 28z', '#ffffff14'))
  }
  for (const {x, y, speed, size} of sparks) {
    shape(g, circle(x * width + 10 * Math.sin(seconds + 9 * y), height - (y * height + speed * seconds) % height, size), '#ffe3a0bb')
  }
}

// drawBalloon fills about 130 by 190 units around the origin.
export function drawBalloon(g) {
  const gore = w => `M0-95C${w * 1.25}-95 ${w * 1.2}-15 ${w * 0.55} 22L${w * 0.24} 48H${-w * 0.24}L${-w * 0.55} 22C${-w * 1.2}-15 ${-w * 1.25}-95 0-95`
  line(g, 'M-14 48l3 24M14 48l-3 24', '#ffe9c7', 1.5)
  shape(g, 'M0 54q9 11 0 16q-9-5 0-16', '#ffd166')
  for (const [width, color] of [[68, dusk.cloth], [52, '#fff4e0'], [33, dusk.cloth], [12, '#fff4e0']]) shape(g, gore(width), color)
  shape(g, 'M0-95C85-95 82-15 37 22L16 48H8C50-10 70-75 0-95', '#00002a22')
  shape(g, 'M-18 45h36v7h-36z', '#7a4a2b')
  shape(g, 'M-15 74h30l-3 19h-24z', '#b9773f')
  line(g, 'M-15 74h30', '#7a4a2b', 5)
}

// goods are drawn within 32 units around the origin.
export const goods = {
  Lantern(g) {
    line(g, 'M-5-11a5 5 0 0 1 10 0', '#7a4a2b', 2)
    shape(g, 'M-8-7h16l2 18h-20z', '#ffd166')
    shape(g, 'M0-3q6 8 0 11q-6-3 0-11', '#f2722b')
    line(g, 'M-8-8h16M-10 12h20', '#7a4a2b', 4)
  },
  Rope(g) {
    for (const x of [-4, 0, 4]) line(g, circle(x, -2, 10), x ? '#b9773f' : '#dba468', 3.5)
    line(g, 'M0 8q2 8 12 6', '#dba468', 3.5)
  },
  Compass(g) {
    shape(g, circle(0, 0, 15), '#d9a441')
    shape(g, circle(0, 0, 12), '#fffaf0')
    shape(g, 'M7-8L3 3L-3-3z', '#e5484d')
    shape(g, 'M-7 8L3 3L-3-3z', '#3b4a7a')
  },
  Potion(g) {
    shape(g, `${circle(0, 5, 11)}M-4-12v10h8v-10z`, '#b9e2f5')
    shape(g, 'M-9 4h18a9 9 0 0 1-18 0', '#9b5de5')
    line(g, 'M-3-13h6', '#b9773f', 4)
  },
}
