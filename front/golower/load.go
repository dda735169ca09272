package golower

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	gossa "golang.org/x/tools/go/ssa"
)

const (
	modulePath    = "quince/"
	layoutPath    = modulePath + "runtime/layout"
	intrinsicPath = modulePath + "runtime/intrinsic"
)

// Walk calls visit with each file of the runtime and the collector, in order, leaving out tests.
func Walk(files fs.FS, visit func(name string) error) error {
	for _, root := range []string{"gc", "runtime"} {
		err := fs.WalkDir(files, root, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && entry.Name() == "testdata":
				return fs.SkipDir
			case entry.IsDir() || strings.HasSuffix(name, "_test.go"):
				return nil
			}
			return visit(name)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// load parses and checks the packages, and builds their go/ssa form.
func (c *compiler) load(files fs.FS, config Config) error {
	if err := c.parse(files, config); err != nil {
		return err
	}
	if len(c.errors) == 0 {
		c.check()
	}
	if len(c.errors) > 0 {
		return c.joinedErrors()
	}
	program := gossa.NewProgram(c.Fset, gossa.InstantiateGenerics|gossa.BareInits)
	program.CreatePackage(types.Unsafe, nil, nil, true)
	for _, p := range c.Packages {
		// Initialisers are evaluated, not run, so go/ssa sees only those that hold a function's text.
		info := *p.Info
		info.InitOrder = slices.DeleteFunc(slices.Clone(info.InitOrder), func(i *types.Initializer) bool { return !holdsFunction(i.Rhs) })
		if p.Path == intrinsicPath {
			program.CreatePackage(p.Types, nil, nil, true)
		} else {
			c.packages[p.Types] = program.CreatePackage(p.Types, p.Files, &info, true)
		}
	}
	program.Build()
	return nil
}

func holdsFunction(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if _, ok := node.(*ast.FuncLit); ok {
			return true
		}
	}
	return false
}

func (c *compiler) parse(files fs.FS, config Config) error {
	context := build.Context{
		GOOS: config.OS, GOARCH: config.Arch, Compiler: "quince", JoinPath: path.Join,
		OpenFile: func(name string) (io.ReadCloser, error) { return files.Open(name) },
	}
	type source struct {
		name string
		text []byte
		file *ast.File
	}
	var sources []*source
	err := Walk(files, func(name string) error {
		if path.Ext(name) != ".go" {
			return nil
		}
		if wanted, err := context.MatchFile(path.Split(name)); !wanted {
			return err
		}
		text, err := fs.ReadFile(files, name)
		sources = append(sources, &source{name: name, text: text})
		return err
	})
	if err != nil {
		return err
	}
	inParallel(c, sources, func(s *source) {
		var err error
		s.file, err = parser.ParseFile(c.Fset, s.name, s.text, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			c.report(&Error{list[0].Pos, list[0].Msg})
		}
	})
	byName := map[string]*Package{}
	for _, s := range sources {
		name, importPath := s.file.Name.Name, modulePath+path.Dir(s.name)
		if name == "main" { // a generator of tables
			continue
		}
		if byName[name] == nil {
			byName[name] = &Package{Path: importPath}
			c.Packages = append(c.Packages, byName[name])
		}
		if other := byName[name].Path; other != importPath {
			c.errorf(s.file.Name.Pos(), "%s is also called %s, so their symbols would clash", other, name)
		}
		if importPath == intrinsicPath {
			dropHostImports(s.file)
		}
		byName[name].Files = append(byName[name].Files, s.file)
	}
	slices.SortFunc(c.Packages, func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	return nil
}

func importPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return path
}

// dropHostImports removes what only the bodies of intrinsics use.
func dropHostImports(file *ast.File) {
	isHost := func(spec *ast.ImportSpec) bool { return !strings.HasPrefix(importPath(spec), modulePath) }
	file.Imports = slices.DeleteFunc(file.Imports, isHost)
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); ok && group.Tok == token.IMPORT {
			group.Specs = slices.DeleteFunc(group.Specs, func(spec ast.Spec) bool { return isHost(spec.(*ast.ImportSpec)) })
		}
	}
}

// An importer checks a package when it is first asked for it.
type importer map[string]func() *types.Package

func (i importer) Import(path string) (*types.Package, error) {
	if path == "unsafe" {
		return types.Unsafe, nil
	}
	if i[path] == nil {
		return nil, fmt.Errorf("the runtime has no such package, and no standard library")
	}
	return i[path](), nil
}

func (c *compiler) check() {
	if c.reportImportCycle() {
		return
	}
	imports := importer{}
	for _, p := range c.Packages {
		imports[p.Path] = sync.OnceValue(func() *types.Package {
			p.Info = &types.Info{
				Types:        map[ast.Expr]types.TypeAndValue{},
				Defs:         map[*ast.Ident]types.Object{},
				Uses:         map[*ast.Ident]types.Object{},
				Implicits:    map[ast.Node]types.Object{},
				Instances:    map[*ast.Ident]types.Instance{},
				Selections:   map[*ast.SelectorExpr]*types.Selection{},
				FileVersions: map[*ast.File]string{},
			}
			config := types.Config{
				Importer: imports, Sizes: &shapes{}, IgnoreFuncBodies: p.Path == intrinsicPath,
				Error: func(err error) {
					if e, ok := errors.AsType[types.Error](err); ok {
						c.errorf(e.Pos, "%s", e.Msg)
					}
				},
			}
			p.Types, _ = config.Check(p.Path, c.Fset, p.Files, p.Info) // Error has seen the errors
			return p.Types
		})
	}
	var group sync.WaitGroup
	for _, check := range imports {
		group.Go(func() { check() })
	}
	group.Wait()
}

func (c *compiler) reportImportCycle() bool {
	unvisited, open := map[string]*Package{}, map[string]bool{}
	for _, p := range c.Packages {
		unvisited[p.Path] = p
	}
	var visit func(path string)
	visit = func(path string) {
		p := unvisited[path]
		if p == nil {
			return
		}
		delete(unvisited, path)
		open[path] = true
		for _, file := range p.Files {
			for _, spec := range file.Imports {
				if open[importPath(spec)] {
					c.errorf(spec.Pos(), "importing %s makes a cycle", importPath(spec))
				}
				visit(importPath(spec))
			}
		}
		open[path] = false
	}
	for _, p := range c.Packages {
		visit(p.Path)
	}
	return len(c.errors) > 0
}

// Directive returns what follows `//quince:verb` in a comment, and whether the comment has it.
func Directive(doc *ast.CommentGroup, verb string) (string, bool) {
	if doc != nil {
		for _, comment := range doc.List {
			if rest, ok := strings.CutPrefix(comment.Text, "//quince:"+verb); ok && (rest == "" || rest[0] == ' ') {
				return strings.TrimSpace(rest), true
			}
		}
	}
	return "", false
}

// specs yields the package-level declarations of one sort, each with its doc comment.
func specs[S ast.Spec](p *Package, yield func(S, *ast.CommentGroup)) {
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			group, ok := decl.(*ast.GenDecl)
			if !ok {
				continue
			}
			for _, spec := range group.Specs {
				doc := group.Doc
				if value, ok := spec.(*ast.ValueSpec); ok && value.Doc != nil {
					doc = value.Doc
				} else if named, ok := spec.(*ast.TypeSpec); ok && named.Doc != nil {
					doc = named.Doc
				}
				if wanted, ok := spec.(S); ok {
					yield(wanted, doc)
				}
			}
		}
	}
}
