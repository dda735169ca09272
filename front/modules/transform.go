package modules

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"quince/front/source"
	"quince/front/syntax"
)

// transpile has esbuild compile text as if it were the file at path. It is a build of one file and
// not a Transform, because only a build finds and reads tsconfig.json and what that extends.
func transpile(path, text string) (code string, sourceMap []byte, err error) {
	loader := api.LoaderJSX
	if ext := extensions[filepath.Ext(path)]; ext.typeScript && ext.jsx {
		loader = api.LoaderTSX
	} else if ext.typeScript {
		loader = api.LoaderTS
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:    []string{path},
		AbsWorkingDir:  filepath.Dir(path),
		AbsPaths:       api.LogAbsPath,
		Outfile:        path + ".out.js",
		Platform:       api.PlatformNeutral,
		Format:         api.FormatDefault,
		Supported:      map[string]bool{"decorators": false},
		KeepNames:      true,
		Charset:        api.CharsetUTF8,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		Plugins: []api.Plugin{{Name: "text", Setup: func(build api.PluginBuild) {
			build.OnLoad(api.OnLoadOptions{Filter: ".*"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
				return api.OnLoadResult{Contents: &text, Loader: loader}, nil
			})
		}}},
	})
	if len(result.Errors) > 0 {
		return "", nil, diagnostic(result.Errors[0])
	}
	for _, output := range result.OutputFiles {
		if strings.HasSuffix(output.Path, ".map") {
			sourceMap = output.Contents
		} else {
			code = string(output.Contents)
		}
	}
	return code, sourceMap, nil
}

func diagnostic(message api.Message) error {
	at := message.Location
	if at == nil {
		return errors.New(message.Text)
	}
	file := &source.File{Path: at.File, Text: strings.Repeat("\n", at.Line-1) + at.LineText}
	return file.Errorf(source.Pos(at.Line-1+at.Column), "%s", message.Text)
}

// inputSourceMap would make esbuild map positions on to some other file.
var inputSourceMap = regexp.MustCompile(`//[#@] sourceMappingURL=\S*\s*$`)

func (*disk) transform(file *source.File) (*source.File, error) {
	code, sourceMap, err := transpile(file.Path, inputSourceMap.ReplaceAllString(file.Text, ""))
	if err != nil {
		return nil, err
	}
	plain, err := mappedFile(code, sourceMap, file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	return plain, nil
}

// tsconfigSettings holds the options in tsconfig.json that change what plain TypeScript does.
type tsconfigSettings struct{ assignFields, keepImports bool }

// configure learns the settings from what esbuild makes of a small program under them, and only
// when the file has something that they could change.
func (d *disk) configure(file *source.File, options *syntax.Options) error {
	if !strings.Contains(file.Text, "class") && !strings.Contains(file.Text, "from") {
		return nil
	}
	tsconfig := d.tsconfig(filepath.Dir(file.Path))
	if tsconfig == "" {
		return nil
	}
	settings := d.settings.get(tsconfig, func() orError[tsconfigSettings] {
		code, _, err := transpile(file.Path, `import { type T } from "kept"; export class C { defined }`)
		return orError[tsconfigSettings]{tsconfigSettings{!strings.Contains(code, "defined"), strings.Contains(code, "kept")}, err}
	})
	options.AssignFields, options.KeepImports = settings.value.assignFields, settings.value.keepImports
	return settings.err
}

// tsconfig returns the path of the tsconfig.json that governs a folder, or "".
func (d *disk) tsconfig(folder string) string {
	return d.tsconfigs.get(folder, func() string {
		path := filepath.Join(folder, "tsconfig.json")
		if _, err := os.Stat(path); err == nil {
			return path
		}
		if parent := filepath.Dir(folder); parent != folder && filepath.Base(folder) != "node_modules" {
			return d.tsconfig(parent)
		}
		return ""
	})
}
