package modules

import (
	"io/fs"
	"path"

	"quince/front/source"
	"quince/front/syntax"
)

// embedded is the fileSystem of Options.Files.
type embedded struct{ files fs.FS }

func (e embedded) locate(name string) (string, error) {
	name = path.Clean(name)
	info, err := fs.Stat(e.files, name)
	if err == nil && info.IsDir() {
		err = errNotAFile
	}
	return name, err
}

func (e embedded) read(name string) ([]byte, error) { return fs.ReadFile(e.files, name) }

func (e embedded) resolve(q query) (location, *Failure) {
	for _, suffix := range []string{"", ".ts"} {
		if name, err := e.locate(path.Join(path.Dir(q.importer), q.specifier+suffix)); err == nil && isRelative(q.specifier) {
			return location{path: name}, nil
		}
	}
	return location{}, q.notFound()
}

func (embedded) packageType(string) (string, error)            { return "module", nil }
func (embedded) configure(*source.File, *syntax.Options) error { return nil }

func (embedded) transform(file *source.File) (*source.File, error) {
	return nil, file.Errorf(0, "An embedded module may not have JSX or decorators")
}
