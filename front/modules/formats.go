package modules

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
)

// An extension says how to read the files that have it.
type extension struct {
	packageType     string // overrides that of package.json
	typeScript, jsx bool
}

var extensions = map[string]extension{
	"": {}, ".js": {}, ".json": {}, ".jsx": {jsx: true},
	".mjs": {packageType: "module"}, ".cjs": {packageType: "commonjs"},
	".ts": {typeScript: true}, ".tsx": {typeScript: true, jsx: true},
	".mts": {packageType: "module", typeScript: true}, ".cts": {packageType: "commonjs", typeScript: true},
}

const codeUnsupported = "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM"

// checkExtension refuses what cannot be loaded. Like Node, require() takes any other file for JavaScript.
func checkExtension(path string, require bool) *Failure {
	ext := filepath.Ext(path)
	if ext == ".node" {
		return &Failure{"Error", codeUnsupported, "Native addons are not supported: " + path}
	}
	if _, known := extensions[ext]; !known && !require {
		return &Failure{"TypeError", "ERR_UNKNOWN_FILE_EXTENSION", fmt.Sprintf("Unknown file extension %q for %s", ext, path)}
	}
	return nil
}

func (l *loader) readFile(path string) (*source.File, error) {
	l.reading <- struct{}{}
	data, err := l.files.read(path)
	<-l.reading
	if err != nil {
		return nil, err
	}
	file := &source.File{Path: path, Text: string(data)}
	switch {
	case strings.HasPrefix(file.Text, "\xff\xfe"), strings.HasPrefix(file.Text, "\xfe\xff"):
		return nil, fmt.Errorf("%s:1:1: This file is UTF-16; save it as UTF-8", path)
	case !utf8.Valid(data):
		file.Text, err = unicode.UTF8.NewDecoder().String(file.Text)
	}
	return file, err
}

// parse reads a module and finds its format.
func (l *loader) parse(m *Module, script bool) (err error) {
	if m.File, err = l.readFile(m.Path); err != nil {
		return err
	}
	if filepath.Ext(m.Path) == ".json" {
		m.Format = JSON
		return decodeJSON(m.File, new(json.RawMessage))
	}
	ext := extensions[filepath.Ext(m.Path)]
	m.typeScript = ext.typeScript
	goals := []syntax.Goal{syntax.Script}
	if !script {
		if goals, err = l.goals(m.Path, ext); err != nil {
			return err
		}
	}
	if !ext.jsx {
		options := syntax.Options{TypeScript: ext.typeScript}
		if ext.typeScript {
			options.Ambient = strings.HasSuffix(strings.TrimSuffix(m.Path, filepath.Ext(m.Path)), ".d")
			if err := l.files.configure(m.File, &options); err != nil {
				return err
			}
		}
		if err := m.parseAsOneOf(goals, options); !syntax.NeedsDecorators(err) {
			return err
		}
	}
	plain, err := l.files.transform(m.File)
	if err != nil {
		return err
	}
	m.File = plain
	return m.parseAsOneOf(goals, syntax.Options{})
}

// goals lists the ways to read a file, by Node's rules. Where those say CommonJS, TypeScript may
// still use import and export, since tsc would compile them.
func (l *loader) goals(path string, ext extension) (goals []syntax.Goal, err error) {
	kind := ext.packageType
	if kind == "" {
		kind, err = l.files.packageType(path)
	}
	switch {
	case kind == "module":
		return []syntax.Goal{syntax.Module}, err
	case kind == "commonjs" && !ext.typeScript && !ext.jsx:
		return []syntax.Goal{syntax.CommonJS}, err
	}
	return []syntax.Goal{syntax.CommonJS, syntax.Module}, err
}

var formats = [...]Format{syntax.Script: Script, syntax.Module: ESM, syntax.CommonJS: CommonJS}

// parseAsOneOf takes the first goal that works. If none does it reports the most telling error.
func (m *Module) parseAsOneOf(goals []syntax.Goal, options syntax.Options) (best error) {
	for _, options.Goal = range goals {
		m.detected, options.Observe = detectedExports{}, nil
		if options.Goal == syntax.CommonJS {
			options.Observe = m.observeExports
		}
		program, err := syntax.Parse(m.File, options)
		if err == nil {
			m.Info, err = scope.Analyze(program)
		}
		if err == nil {
			m.Format, m.Program, m.HasAwait = formats[options.Goal], program, program.Body.Async
			return nil
		}
		if best == nil || syntax.NeedsModuleGoal(best) || errorPos(err) > errorPos(best) {
			best = err
		}
	}
	return best
}

func errorPos(err error) source.Pos {
	diagnostic, _ := errors.AsType[*source.Error](err)
	return diagnostic.Pos
}

// decodeJSON also removes a byte-order mark from the file.
func decodeJSON(file *source.File, into any) error {
	file.Text = strings.TrimPrefix(file.Text, "\ufeff")
	err := json.Unmarshal([]byte(file.Text), into)
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		return file.Errorf(source.Pos(max(0, bad.Offset-1)), "Invalid JSON: %v", bad)
	}
	return nil // any other error is a field of an unexpected type, which stays as it was
}
