package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"quince"
	"quince/cache"
)

// A receipt says which executable in the cache a command line gave, and from what. It is good while neither changes.
type receipt struct {
	Executable string
	Warnings   string
	Inputs     cache.Inputs
}

// receiptPath returns where the receipt for a build is kept, or "" if nowhere.
func receiptPath(entry string, o quince.Options) string {
	folder, err := os.Getwd()
	if err != nil || cache.Folder() == "" || cache.Identity() == "" {
		return ""
	}
	key, _ := json.Marshal([]any{cache.Identity(), folder, entry, o}) // it holds only text and integers
	return filepath.Join(cache.Folder(), cache.Programs.Name, fmt.Sprintf("%x.json", sha256.Sum256(key)))
}

// executableFor returns the path of a program's executable, which it builds unless the cache has it.
func executableFor(entry string, o quince.Options) (string, error) {
	var r receipt
	where := receiptPath(entry, o)
	if data, err := os.ReadFile(where); err == nil && json.Unmarshal(data, &r) == nil && r.Inputs[r.Executable].Size != 0 && r.Inputs.AreCurrent() {
		fmt.Fprint(os.Stderr, r.Warnings)
		return r.Executable, nil
	}
	start := time.Now()
	result, err := build(entry, o)
	if err != nil {
		return "", err
	}
	path, kept, err := store(entry, result.Output)
	if !kept {
		return path, err
	}
	r = receipt{path, warnings(result), cache.Survey(slices.Concat(result.Sources, result.Profiles, []string{entry}), true)}
	if where != "" && r.Inputs.AreSettled(start) {
		r.Inputs[path] = cache.StateOf(path)
		data, _ := json.Marshal(r)
		_ = cache.Programs.Put(where, data, 0o644) // without it the next run is only slower
	}
	return path, nil
}

// store saves an executable where it can run, and reports whether that is in the cache.
func store(entry string, executable []byte) (path string, kept bool, err error) {
	if path, kept = keep(programName(entry), executable); !kept {
		path, err = unnamed(programName(entry), executable)
	}
	return path, kept, err
}

// keep saves an executable in the cache if it can, and returns its path. One that is there already stays as it is,
// so that other receipts for it stay good.
func keep(name string, executable []byte) (string, bool) {
	if cache.Folder() == "" {
		return "", false
	}
	sum := sha256.Sum256(executable)
	path, err := filepath.Abs(filepath.Join(cache.Folder(), cache.Programs.Name, fmt.Sprintf("%.100s-%x", name, sum[:8])))
	if info, missing := os.Stat(path); missing == nil && info.Mode()&0o100 != 0 {
		if old, _ := os.ReadFile(path); bytes.Equal(old, executable) {
			return path, true
		}
	}
	return path, err == nil && cache.Programs.Put(path, executable, 0o755) == nil
}

// unnamed saves an executable in a file that has no name, and so goes when the program ends.
func unnamed(name string, executable []byte) (string, error) {
	folder, err := os.MkdirTemp("", "quince-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, executable, 0o755); err != nil {
		return "", errors.Join(err, os.RemoveAll(folder))
	}
	if runtime.GOOS == "darwin" { // it runs only files that have names, and clears old temporary ones itself
		return path, nil
	}
	defer os.RemoveAll(folder)
	descriptor, err := syscall.Open(path, syscall.O_RDONLY, 0) // it stays open across exec
	return fmt.Sprint("/dev/fd/", descriptor), err
}
