package modules

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

type resolver func(specifier string, options api.ResolveOptions) api.ResolveResult

type resolution struct {
	at      location
	found   bool
	explain string // esbuild's reason, when a package is there but does not give the file
}

func isRelative(specifier string) bool {
	return strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

func (q query) notFound() *Failure {
	if q.require {
		return &Failure{"Error", "MODULE_NOT_FOUND", "Cannot find module '" + q.specifier + "'\nRequire stack:\n- " + q.importer}
	}
	kind, name := "package", q.specifier
	if isRelative(name) {
		name = filepath.Join(filepath.Dir(q.importer), name)
	}
	if filepath.IsAbs(name) || isRelative(q.specifier) {
		kind = "module"
	}
	return &Failure{"Error", "ERR_MODULE_NOT_FOUND", fmt.Sprintf("Cannot find %s '%s' imported from %s", kind, name, q.importer)}
}

func (d *disk) resolve(q query) (location, *Failure) {
	// An import's specifier is a URL.
	key, suffix := q, ""
	if link, err := url.Parse(q.specifier); err == nil && !q.require {
		switch {
		case link.Scheme == "file" || link.Scheme == "" && (isRelative(q.specifier) || filepath.IsAbs(q.specifier)):
			key.specifier = link.Path
			if i := strings.IndexAny(q.specifier, "?#"); i >= 0 {
				suffix = q.specifier[i:]
			}
		case link.Scheme != "":
			return location{}, &Failure{"Error", codeUnsupported, "Importing a " + link.Scheme + ": URL is not supported"}
		}
	}
	key.importer = filepath.Dir(q.importer)
	r := d.resolved.get(key, func() resolution { return d.search(key) })
	switch {
	case r.found:
		r.at.suffix = suffix
		return r.at, nil
	case strings.Contains(r.explain, "is not exported by package"):
		return location{}, &Failure{"Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", r.explain}
	}
	failure := q.notFound()
	if r.explain != "" {
		failure.Message += ": " + r.explain
	}
	return location{}, failure
}

// search answers a query whose importer is a folder. An exact path needs no help from esbuild.
func (d *disk) search(q query) resolution {
	if isRelative(q.specifier) && !strings.HasSuffix(q.specifier, "/") {
		if path, err := d.locate(filepath.Join(q.importer, q.specifier)); err == nil {
			return resolution{at: location{path: path}, found: true}
		}
	}
	kind := api.ResolveJSImportStatement
	if q.require {
		kind = api.ResolveJSRequireCall
	}
	resolve := d.resolvers.get(q.typeScript, func() resolver { return d.newResolver(q.typeScript) })
	result := resolve(q.specifier, api.ResolveOptions{ResolveDir: q.importer, Kind: kind})
	switch {
	case len(result.Errors) > 0:
		return resolution{explain: explanation(result.Errors[0])}
	case result.External:
		return resolution{at: location{path: result.Path, builtin: true}, found: isNodeBuiltin(result.Path)}
	}
	return resolution{at: location{path: result.Path}, found: result.Namespace == "file" && result.Suffix == ""}
}

// explanation keeps what esbuild says about the user's files, and not its advice on its own options.
func explanation(message api.Message) string {
	if message.Location != nil {
		return message.Location.File + ": " + message.Text
	}
	if len(message.Notes) > 0 && message.Notes[0].Location != nil {
		return strings.TrimSuffix(message.Notes[0].Text, ":")
	}
	return ""
}

// newResolver starts esbuild as far as it needs to go to resolve, which is short of a build.
func (d *disk) newResolver(typeScript bool) (resolve resolver) {
	tried := []string{".js", ".json", ".node", ".ts", ".tsx", ".jsx"}
	if typeScript {
		tried = []string{".ts", ".tsx", ".js", ".jsx", ".json", ".d.ts"}
	}
	context, err := api.Context(api.BuildOptions{
		AbsWorkingDir:     string(filepath.Separator),
		AbsPaths:          api.LogAbsPath,
		Bundle:            true,
		Platform:          api.PlatformNode,
		MainFields:        []string{"main"},
		Conditions:        []string{"module-sync"},
		ResolveExtensions: tried,
		Plugins:           []api.Plugin{{Name: "resolve", Setup: func(build api.PluginBuild) { resolve = build.Resolve }}},
	})
	if err != nil {
		panic(err) // the options are constants
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.contexts = append(d.contexts, context)
	return resolve
}
