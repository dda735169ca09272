package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"path"
	"slices"
	"time"
)

// An archive is files under one folder, of which one is executable.
type archive struct {
	folder     string
	files      map[string][]byte
	executable string
}

// fixedTime makes the same files give the same bytes.
var fixedTime = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

func (a archive) encode() ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		header := &tar.Header{Name: path.Join(a.folder, name), Mode: 0o644, Size: int64(len(a.files[name])), ModTime: fixedTime}
		if name == a.executable {
			header.Mode = 0o755
		}
		if err := w.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := w.Write(a.files[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(w.Close(), compressed.Close())
	return out.Bytes(), err
}
