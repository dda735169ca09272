// Package cache writes files so that nobody sees half of one, keeps the folder where builds leave things for
// each other small, and tells whether what a build read has changed. It imports nothing of quince.
package cache

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"
	"time"
)

// Folder returns where quince keeps its cache: $QUINCE_CACHE, or a folder in the user's cache, or ""
// if the user has none.
func Folder() string {
	if folder := os.Getenv("QUINCE_CACHE"); folder != "" {
		return folder
	}
	if folder, err := os.UserCacheDir(); err == nil {
		return filepath.Join(folder, "quince")
	}
	return ""
}

// Replace makes a file by renaming a complete one, so a program that runs from the old file, or has
// mapped it, goes on undisturbed.
func Replace(path string, data []byte, mode fs.FileMode) error {
	partial := filepath.Join(filepath.Dir(path), ".quince-"+strconv.FormatUint(rand.Uint64(), 36))
	syscall.ForkLock.RLock() // a child that inherited the open file would keep it from running
	err := os.WriteFile(partial, data, mode)
	syscall.ForkLock.RUnlock()
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // it may not exist
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}

// A Shelf is a folder of the cache, and the bytes that it may hold.
type Shelf struct {
	Name  string
	Bytes int64
}

// The shelves.
var (
	Runtimes = Shelf{"runtime", 256 << 20}
	Programs = Shelf{"programs", 512 << 20}
)

// Put makes a file on a shelf, and drops the oldest ones there for which it has no room.
func (s Shelf) Put(path string, data []byte, mode fs.FileMode) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := Replace(path, data, mode); err != nil {
		return err
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed stays
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	total := int64(0)
	for i, file := range files {
		// Another build may be about to use a new one, or may have removed this one.
		if total += file.Size(); (total > s.Bytes || i >= maxFiles) && time.Since(file.ModTime()) > time.Minute {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
	return nil
}

// maxFiles keeps the listing of a shelf quick.
const maxFiles = 256

// Clean empties the cache in a folder, and touches nothing else there.
func Clean(folder string) error {
	if folder == "" {
		return nil
	}
	return errors.Join(os.RemoveAll(filepath.Join(folder, Runtimes.Name)), os.RemoveAll(filepath.Join(folder, Programs.Name)))
}
