// Package cache writes files so that nobody sees half of one, and keeps the folder where builds
// leave things for each other small. It imports nothing of quince.
package cache

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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
	err := os.WriteFile(partial, data, mode)
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_ = os.Remove(partial) // it may not exist
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}

// Put makes a file in a folder of the cache, and drops the oldest ones there beyond a number.
func Put(path string, data []byte, mode fs.FileMode, keep int) error {
	folder := filepath.Dir(path)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	if err := Replace(path, data, mode); err != nil {
		return err
	}
	entries, _ := os.ReadDir(folder) // what cannot be listed stays
	if len(entries) <= keep {
		return nil
	}
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files[min(keep, len(files)):] {
		if time.Since(file.ModTime()) > time.Minute { // another build may be about to use a newer one
			_ = os.Remove(filepath.Join(folder, file.Name())) // or may have removed it
		}
	}
	return nil
}
