// Package manual reads the examples and links of the project's Markdown pages, for the tests that keep them true.
package manual

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A Page is one Markdown file.
type Page struct {
	// Path starts at the repository's root.
	Path     string
	Examples []Example
	Links    []Link
	// Anchors are the headings, as GitHub spells them after a #.
	Anchors []string
}

// A Link is the destination of a link or a picture.
type Link struct{ Place, To string }

// Read returns the README, the pages under docs/ and the examples' README of the repository at root.
func Read(root string) ([]Page, error) {
	paths, err := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if err != nil {
		return nil, err
	}
	var pages []Page
	for _, path := range append(paths, filepath.Join(root, "README.md"), filepath.Join(root, "examples", "README.md")) {
		source, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		name, _ := filepath.Rel(root, path) // it was joined to root
		pages = append(pages, parse(filepath.ToSlash(name), source))
	}
	return pages, nil
}

func parse(path string, source []byte) Page {
	page := Page{Path: path}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		place := fmt.Sprintf("%s:%d", path, 1+bytes.Count(source[:max(node.Pos(), 0)], []byte("\n")))
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			page.Examples = append(page.Examples, block(place, string(node.Language(source)), string(node.Lines().Value(source))))
		case *ast.CodeSpan:
			if code := plainText(node, source); inlineCommand.MatchString(code) {
				page.Examples = append(page.Examples, Example{Place: place, Language: Shell, Text: code, Inline: true})
			}
		case *ast.Link:
			page.Links = append(page.Links, Link{place, string(node.Destination)})
		case *ast.Image:
			page.Links = append(page.Links, Link{place, string(node.Destination)})
		case *ast.Heading:
			page.addAnchor(plainText(node, source))
		}
		return ast.WalkContinue, nil
	})
	return page
}

func plainText(node ast.Node, source []byte) string {
	if leaf, is := node.(*ast.Text); is {
		return strings.ReplaceAll(string(leaf.Value(source)), "\n", " ")
	}
	var joined strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		joined.WriteString(plainText(child, source))
	}
	return joined.String()
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func (p *Page) addAnchor(heading string) {
	first := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading), ""), " ", "-")
	anchor := first
	for repeat := 1; slices.Contains(p.Anchors, anchor); repeat++ {
		anchor = fmt.Sprintf("%s-%d", first, repeat)
	}
	p.Anchors = append(p.Anchors, anchor)
}
