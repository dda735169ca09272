package modules

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"quince/front/source"
	"quince/front/syntax"
)

// Load reads, parses and links the program that starts at entry. An error in a source file is a
// *source.Error.
func Load(entry string, options Options) (*Graph, error) {
	l := newLoader(options)
	if options.Files != nil {
		l.files = embedded{options.Files}
	} else {
		d := new(disk)
		defer d.close()
		l.files = d
	}
	path, err := l.files.locate(entry)
	if err != nil {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		return nil, fmt.Errorf("cannot read %s: %w", entry, err)
	}
	l.entry = location{path: path}
	return l.finish(l.module(l.entry))
}

// LoadAll loads some of the ES modules in files. The graph's entry has no file, and imports each of them.
func LoadAll(files fs.FS, paths []string) (*Graph, error) {
	l := newLoader(Options{Files: files})
	l.files = embedded{files}
	root := &Module{Format: Builtin}
	for _, path := range paths {
		root.Requested = append(root.Requested, l.module(location{path: path}))
	}
	return l.finish(root)
}

func newLoader(options Options) *loader {
	return &loader{options: options, modules: map[location]*Module{}, reading: make(chan struct{}, maxOpenFiles)}
}

func (l *loader) finish(root *Module) (*Graph, error) {
	l.pending.Wait()
	for _, m := range l.modules {
		m.indexExports()
	}
	for _, m := range l.modules {
		m.link()
	}
	return assemble(root)
}

const maxOpenFiles = 16

// A location identifies a module.
type location struct {
	path    string
	suffix  string // a URL's query or fragment, which makes another instance of the file
	builtin bool
}

// A fileSystem is where modules come from. Its methods are called concurrently.
type fileSystem interface {
	// locate returns the canonical path of a file.
	locate(path string) (string, error)
	read(path string) ([]byte, error)
	resolve(q query) (location, *Failure)

	// packageType returns "module", "commonjs" or "", from the package.json that governs a file.
	packageType(path string) (string, error)

	// configure applies the tsconfig.json that governs a TypeScript file.
	configure(file *source.File, options *syntax.Options) error

	// transform turns a file with JSX or decorators into plain JavaScript.
	transform(file *source.File) (*source.File, error)
}

// A query asks where a specifier leads.
type query struct {
	specifier, importer string
	require, typeScript bool
}

// A problem stops a module from loading: err reports it at compile time, and failure at run time.
type problem struct {
	err     error
	failure Failure
}

func syntaxProblem(err error) *problem {
	message := err.Error()
	if diagnostic, ok := errors.AsType[*source.Error](err); ok {
		message = diagnostic.Message
	}
	return &problem{err, Failure{Class: "SyntaxError", Message: message}}
}

func (m *Module) fail(at syntax.Pos, failure Failure) {
	if m.problem == nil {
		m.problem = &problem{m.File.Errorf(at, "%s", failure.Message), failure}
	}
}

type loader struct {
	options Options
	files   fileSystem
	entry   location
	pending sync.WaitGroup
	reading chan struct{}

	mutex   sync.Mutex
	modules map[location]*Module
}

// module returns the module at a location, which is filled in by the time that pending is done.
func (l *loader) module(at location) *Module {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	m := l.modules[at]
	if m != nil {
		return m
	}
	m = &Module{Path: at.path}
	l.modules[at] = m
	if at.builtin {
		m.Format, m.builtin = Builtin, l.options.Builtins[at.path]
		return m
	}
	l.pending.Go(func() {
		if err := l.parse(m, l.options.Script && at == l.entry); err != nil {
			m.problem = syntaxProblem(err)
		} else if m.Program != nil {
			l.followImports(m)
			l.followCalls(m)
		}
	})
	return m
}

func (l *loader) resolve(from *Module, specifier string, require bool) (*Module, *Failure) {
	q := query{specifier, from.Path, require, from.typeScript}
	at := location{path: specifier, builtin: true}
	if !isNodeBuiltin(specifier) {
		var failure *Failure
		if at, failure = l.files.resolve(q); failure != nil {
			return nil, failure
		}
	}
	if at.builtin {
		at.path = strings.TrimPrefix(at.path, "node:")
		if _, exists := l.options.Builtins[at.path]; !exists {
			return nil, missingBuiltin(at.path)
		}
	} else if failure := checkExtension(at.path, require); failure != nil {
		return nil, failure
	}
	return l.module(at), nil
}

func (l *loader) followImports(m *Module) {
	m.requests = map[*syntax.Request]*Module{}
	for _, r := range m.Program.Requests {
		target, failure := l.resolve(m, r.Specifier, r.Require)
		if failure == nil {
			failure = checkAttributes(r, filepath.Ext(target.Path) == ".json", m.typeScript)
		}
		if failure != nil {
			m.fail(r.At, *failure)
			return
		}
		if m.requests[r] = target; !slices.Contains(m.Requested, target) {
			m.Requested = append(m.Requested, target)
		}
	}
}

// checkAttributes applies Node's rules, except that TypeScript may import JSON without saying so, as
// it can under tsc's resolveJsonModule.
func checkAttributes(r *syntax.Request, isJSON, typeScript bool) *Failure {
	for _, a := range r.Attributes {
		switch {
		case a.Key != "type" || a.Value != "json":
			return &Failure{"TypeError", "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED",
				fmt.Sprintf("Import attribute %q with value %q is not supported", a.Key, a.Value)}
		case !isJSON:
			return &Failure{"TypeError", "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE",
				fmt.Sprintf(`Module %q is not of type "json"`, r.Specifier)}
		}
	}
	if isJSON && len(r.Attributes) == 0 && !typeScript {
		return &Failure{"TypeError", "ERR_IMPORT_ATTRIBUTE_MISSING",
			fmt.Sprintf(`Module %q needs an import attribute of "type: json"`, r.Specifier)}
	}
	return nil
}
