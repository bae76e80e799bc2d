package manual

import (
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// given is what a fragment of Go may use without declaring it.
const given = `package example
var (
	ctx    context.Context
	t      *testing.T
	err    error
	phone  *android.Device
	device executor.Device
	bot    *agent.Agent
	steps  *flow.Flow
	engine *perception.Engine
	frame  *screen.Frame
	button image.Rectangle
)`

// standard lists the packages of Go's own that a fragment may use without importing them.
var standard = strings.Fields("bytes context errors fmt image image/draw image/png io log os os/signal slices strings sync testing time")

// A compiler type-checks fragments of Go against the real packages.
type compiler struct {
	files    *token.FileSet
	packages types.Importer
	paths    map[string]string // by a package's name
}

func newCompiler(t *testing.T) *compiler {
	c := &compiler{files: token.NewFileSet(), paths: map[string]string{}}
	ours, err := goList("-e", "-find", "./...")
	if err != nil {
		t.Fatal(err)
	}
	for _, found := range append(strings.Fields(ours), standard...) {
		// The shorter path wins, as mobagent/executor/browser should over a package further down.
		if known := c.paths[path.Base(found)]; known == "" || len(found) < len(known) {
			c.paths[path.Base(found)] = found
		}
	}
	c.packages = importer.ForCompiler(c.files, "gc", func(path string) (io.ReadCloser, error) {
		compiled, err := goList("-export", "-f", "{{.Export}}", path)
		if err != nil {
			return nil, err
		}
		return os.Open(strings.TrimSpace(compiled))
	})
	return c
}

func goList(args ...string) (string, error) {
	list := exec.Command("go", append([]string{"list", "-buildvcs=false"}, args...)...)
	list.Dir = root
	output, err := list.Output()
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		err = fmt.Errorf("%s", exit.Stderr)
	}
	return string(output), err
}

// check takes a whole file, declarations or statements, in which … stands for what is left out.
func (c *compiler) check(e Example) error {
	text := strings.ReplaceAll(e.Text, "…", "")
	var files []*ast.File
	var err error
	for _, form := range [][]string{
		{text},
		{"package example;" + text, given},
		{"package example; func _() {" + text + "\n}", given},
	} {
		if files, err = c.parse(form); err == nil {
			break
		}
	}
	if err != nil {
		return err
	}
	config := types.Config{Importer: c.packages, Error: func(fault error) {
		// A fragment need not use what it gets, and is part of a function with unknown results.
		if said := fault.Error(); !strings.Contains(said, "not used") && !strings.Contains(said, "too many return values") {
			err = errors.Join(err, fault)
		}
	}}
	_, _ = config.Check("example", c.files, files, nil) // Error has seen every fault
	return err
}

// parse adds the imports that a source lacks.
func (c *compiler) parse(sources []string) (files []*ast.File, err error) {
	for _, source := range sources {
		file, err := parser.ParseFile(c.files, "line", source, 0)
		if err != nil {
			return nil, err
		}
		lacking := map[string]bool{}
		for node := range ast.Preorder(file) {
			if selector, is := node.(*ast.SelectorExpr); is && len(file.Imports) == 0 {
				if known := c.paths[types.ExprString(selector.X)]; known != "" {
					lacking[known] = true
				}
			}
		}
		for _, path := range slices.Sorted(maps.Keys(lacking)) {
			spec := &ast.ImportSpec{Path: &ast.BasicLit{ValuePos: file.Package, Kind: token.STRING, Value: `"` + path + `"`}}
			file.Decls = slices.Insert(file.Decls, 0, ast.Decl(&ast.GenDecl{TokPos: file.Package, Tok: token.IMPORT, Specs: []ast.Spec{spec}}))
		}
		files = append(files, file)
	}
	return files, nil
}
