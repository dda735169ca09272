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
	badFile string // what is wrong with a package.json or tsconfig.json on the way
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
	} else {
		name, _ = splitPackage(name)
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
	if r.found {
		r.at.suffix = suffix
		return r.at, nil
	}
	failure := whyNotFound(q)
	if r.badFile != "" {
		failure.Message += " (" + r.badFile + ")"
	}
	return location{}, failure
}

// impliedExtensions lists what is tried after a name that is not a file.
func impliedExtensions(typeScript bool) []string {
	if typeScript {
		return []string{".ts", ".tsx", ".js", ".jsx", ".json", ".d.ts"}
	}
	return []string{".js", ".json", ".node", ".ts", ".tsx", ".jsx"}
}

// nearbyFile finds the file of a relative specifier in the common cases, since esbuild would read
// every folder above it again for each one. It returns "" for the others.
func (d *disk) nearbyFile(q query) string {
	if last := q.specifier[strings.LastIndexByte(q.specifier, '/')+1:]; !isRelative(q.specifier) || strings.Trim(last, ".") == "" {
		return ""
	}
	name := filepath.Join(q.importer, q.specifier)
	candidates := []string{name}
	for _, ext := range impliedExtensions(q.typeScript) {
		candidates = append(candidates, name+ext)
	}
	if stem, ok := strings.CutSuffix(name, ".js"); ok {
		candidates = append(candidates, stem+".ts")
	}
	for _, candidate := range candidates {
		if path, err := d.locate(candidate); err == nil {
			return path
		}
	}
	return ""
}

// search answers a query whose importer is a folder.
func (d *disk) search(q query) resolution {
	if path := d.nearbyFile(q); path != "" {
		return resolution{at: location{path: path}, found: true}
	}
	kind := api.ResolveJSImportStatement
	if q.require {
		kind = api.ResolveJSRequireCall
	}
	resolve := d.resolvers.get(q.typeScript, func() resolver { return d.newResolver(q.typeScript) })
	result := resolve(q.specifier, api.ResolveOptions{ResolveDir: q.importer, Kind: kind})
	switch {
	case len(result.Errors) > 0 && result.Errors[0].Location != nil:
		return resolution{badFile: result.Errors[0].Location.File + ": " + result.Errors[0].Text}
	case result.External:
		return resolution{at: location{path: result.Path, builtin: true}, found: isNodeBuiltin(result.Path)}
	}
	return resolution{at: location{path: result.Path}, found: result.Namespace == "file" && result.Suffix == ""}
}

// splitPackage splits a bare specifier into the name of a package and a path within it.
func splitPackage(specifier string) (name, subpath string) {
	parts := strings.Split(specifier, "/")
	length := 1
	if strings.HasPrefix(specifier, "@") {
		length = min(2, len(parts))
	}
	name = strings.Join(parts[:length], "/")
	return name, "." + specifier[len(name):]
}

// whyNotFound tells a package that hides a file from one that is not installed, which esbuild does not.
func whyNotFound(q query) *Failure {
	name, subpath := splitPackage(q.specifier)
	for folder := q.importer; folder != filepath.Dir(folder) && strings.Trim(name, ".") != ""; {
		folder = filepath.Dir(folder)
		manifest := filepath.Join(folder, "node_modules", name, "package.json")
		if fields, _ := readManifest(manifest); fields["exports"] != nil {
			message := fmt.Sprintf(`Package subpath '%s' is not defined by "exports" in %s`, subpath, manifest)
			return &Failure{"Error", "ERR_PACKAGE_PATH_NOT_EXPORTED", message}
		} else if fields != nil {
			if !q.require {
				q.specifier = filepath.Join(filepath.Dir(manifest), subpath)
			}
			break
		}
	}
	return q.notFound()
}

// newResolver starts esbuild as far as it needs to go to resolve, which is short of a build.
func (d *disk) newResolver(typeScript bool) (resolve resolver) {
	context, err := api.Context(api.BuildOptions{
		AbsWorkingDir:     string(filepath.Separator),
		AbsPaths:          api.LogAbsPath,
		Bundle:            true,
		Platform:          api.PlatformNode,
		MainFields:        []string{"main"},
		Conditions:        []string{"module-sync"},
		ResolveExtensions: impliedExtensions(typeScript),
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
