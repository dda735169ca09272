package profile

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// ShippedName is the file, at a package's root, with the profile that it ships.
	ShippedName = "quince-profile.json"
	// ProjectFolder is the folder, at a project's root, whose .json files are profiles of its packages.
	ProjectFolder = "quince-profiles"
)

// A Layout says which package each file of a program is in.
type Layout struct {
	root     string            // of the program's own files
	packages map[string]string // "name@version", by root
	files    map[string]Target // without a Function
}

// NewLayout finds the packages of a program's files, of which the first is its entry. The program's own
// root is the nearest folder above that with a package.json, or else the entry's folder.
func NewLayout(files []string) *Layout {
	l := &Layout{root: filepath.Dir(files[0]), packages: map[string]string{}, files: map[string]Target{}}
	for folder := l.root; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "package.json")); err == nil {
			l.root = folder
			break
		}
	}
	for _, path := range files {
		root, name := l.packageOf(path)
		relative, _ := filepath.Rel(root, path) // both are absolute
		l.files[path] = Target{Package: name, File: filepath.ToSlash(relative)}
	}
	return l
}

// Find returns the package of one of the program's files, and its path there.
func (l *Layout) Find(path string) (Target, bool) {
	where, ok := l.files[path]
	return where, ok
}

func (l *Layout) packageOf(path string) (root, name string) {
	const modules = "/node_modules/"
	at := strings.LastIndex(path, modules)
	if at < 0 {
		return l.root, Own
	}
	parts := strings.Split(path[at+len(modules):], "/")
	if name = parts[0]; strings.HasPrefix(name, "@") && len(parts) > 2 {
		name += "/" + parts[1]
	}
	root = path[:at+len(modules)] + name
	if l.packages[root] == "" {
		var manifest struct{ Version string }
		data, _ := os.ReadFile(filepath.Join(root, "package.json"))
		_ = json.Unmarshal(data, &manifest) // a package without a version still has a name
		l.packages[root] = name + "@" + manifest.Version
	}
	return root, l.packages[root]
}

// Gather merges some profiles with those that the project keeps and its packages ship. It also returns the files that it read.
func (l *Layout) Gather(paths []string) (*Profile, []string, error) {
	all := New()
	kept, _ := os.ReadDir(filepath.Join(l.root, ProjectFolder)) // most projects have none
	paths = slices.Clone(paths)
	for _, entry := range kept {
		if filepath.Ext(entry.Name()) == ".json" {
			paths = append(paths, filepath.Join(l.root, ProjectFolder, entry.Name()))
		}
	}
	for _, path := range paths {
		p, err := Read(path)
		if err != nil {
			return nil, nil, err
		}
		all.Merge(p)
	}
	for _, root := range slices.Sorted(maps.Keys(l.packages)) {
		path, name := filepath.Join(root, ShippedName), l.packages[root]
		p, err := Read(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, nil, err
		}
		paths = append(paths, path)
		for _, section := range []string{Own, name} { // the package's authors ran it as their own program, or installed
			all.Merge(&Profile{Packages: map[string]Package{name: p.Packages[section]}})
		}
	}
	return all, paths, nil
}
