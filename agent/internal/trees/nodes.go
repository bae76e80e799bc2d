package trees

import (
	"iter"

	"mobagent/screen"
)

// Nodes yields each node of a tree, before those inside it.
func Nodes(tree *screen.Tree) iter.Seq[*screen.Node] {
	return func(yield func(*screen.Node) bool) { walk(tree.Roots, yield) }
}

func walk(nodes []*screen.Node, yield func(*screen.Node) bool) bool {
	for _, node := range nodes {
		if !yield(node) || !walk(node.Children, yield) {
			return false
		}
	}
	return true
}

// HasWords reports whether a tree has a text or a field, or names more than the one surface that a game draws on.
func HasWords(tree *screen.Tree) bool {
	described := 0
	for node := range Nodes(tree) {
		if node.Description != "" {
			described++
		}
		if node.Text != "" || node.Flags.Has(screen.Editable) || described > 1 {
			return true
		}
	}
	return false
}
