// Text is gathered into runs: what reads as one sentence is one node, whatever inline markup it has,
// so that "Not <b>saved</b>" is never taken for "saved".

const range = document.createRange()
// A longer text, such as a log, is mostly out of view, and is left to the pixels.
const longestText = 100_000
const iconFont = /icon|symbols|awesome/i

// What a control lays over its own words is a ripple or a highlight. Elsewhere it is a cover.
const inControl = element => lineage(element).some(outer => outer.localName == 'label' || controlKinds.has(kindOf(outer)) || looksClickable(outer))

// Words that a style sheet puts into a line cannot be measured, so their sentence is left to the pixels.
const hasStyledWords = element => ['::before', '::after'].some(name => {
  const style = getComputedStyle(real(element), name)
  return /^"[^"]*\p{L}{2}/u.test(style.content) && style.display == 'inline' && !iconFont.test(style.fontFamily.split(',')[0])
})

// pieceOf measures a text node, or returns nothing if none of it can be seen.
function pieceOf(node, view) {
  const owner = parentOf(node), style = styleOf(owner)
  const inkless = isClear(style.color) && style.backgroundClip != 'text' && !(style.fill && owner.closest('svg'))
  if (node.length > longestText || style.visibility != 'visible' || inkless || isSecret(owner) || iconFont.test(style.fontFamily.split(',')[0])) return
  range.selectNodeContents(node)
  const rows = []
  for (const rect of range.getClientRects()) {
    const row = overlap(sides(rect), view.clip)
    if (hasRoom(row) && heightOf(row) >= rect.height / 2) rows.push(row)
  }
  if (!rows.length) return
  const cased = {uppercase: node.data.toUpperCase(), lowercase: node.data.toLowerCase()}[style.textTransform] ?? node.data
  return {text: cased, rows, owner, view}
}

// gapBetween is the distance from one piece to the next, in line heights, if they are on the same row.
function gapBetween(last, next) {
  const a = last.rows.at(-1), b = next.rows[0], shared = overlap(a, b)
  if (heightOf(shared) > heightOf(a) / 2) return -widthOf(shared) / heightOf(a)
}

class Run {
  // A gap past wordGap is a space, and one past columnGap starts another text.
  static wordGap = 0.12
  static columnGap = 0.7
  // Flex items are one text only where no more than a space parts them.
  static itemGap = 0.45

  constructor(nodes) {
    this.nodes = nodes
    this.reset()
  }

  reset() {
    this.text = ''
    this.pieces = []
    this.ownWords = this.borrowed = this.atItemEdge = false
  }

  // add takes a text node. The words of a link are a node of their own, and count here only as part of a sentence.
  add(node, view, borrowed) {
    if (!node.data.trim()) return void (this.text += ' ')
    const piece = pieceOf(node, view)
    if (!piece) return
    const gap = this.pieces.length ? gapBetween(this.pieces.at(-1), piece) : 0
    if (this.atItemEdge ? !(gap <= Run.itemGap) : gap > Run.columnGap) this.end()
    this.atItemEdge = false
    if (!this.pieces.length) this.firstNode = this.nodes.length
    this.text += (gap > Run.wordGap ? ' ' : '') + piece.text
    this.pieces.push(piece)
    this.ownWords ||= !borrowed && /[\p{L}\p{N}]/u.test(piece.text)
    this.borrowed ||= borrowed
  }

  end() {
    const {pieces} = this, text = tidy(this.text)
    if (text && (this.ownWords || !this.borrowed) && !pieces.some(piece => hasStyledWords(piece.owner))) {
      const rows = pieces.flatMap(piece => piece.rows.filter(row => isExposed(piece.owner, row, piece.view, !inControl(piece.owner))))
      const {owner, view} = pieces[0]
      if (rows.length) {
        if (this.borrowed) for (const node of this.nodes.slice(this.firstNode)) node.quoted = true
        // The sentence goes under its links, since later siblings count as drawn over earlier ones.
        this.nodes.splice(this.firstNode, 0, {kind: 'text', class: owner.localName, text, box: view.toFrame(rows.reduce(union))})
      }
    }
    this.reset()
  }
}
