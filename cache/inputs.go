package cache

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Inputs are the states of the files that decide what a build gives, by path.
type Inputs map[string]State

// A State changes whenever its file does, even if that keeps its size and its time of modification. It is zero if
// there is no such file.
type State struct {
	Inode         uint64
	Size, Changed int64
	IsFolder      bool
}

// StateOf returns the present state of a file or folder.
func StateOf(path string) State {
	var stat syscall.Stat_t
	if syscall.Stat(path, &stat) != nil {
		return State{}
	}
	return State{stat.Ino, stat.Size, changeTime(&stat), stat.Mode&syscall.S_IFMT == syscall.S_IFDIR}
}

var extended = regexp.MustCompile(`"(\.\.?/[^"]*)"`)

// Survey returns the inputs of a build from some files: those, the manifests, configurations and installed packages
// in the folders above them, and if asked the files' own folders, where a new file may take over a name.
func Survey(files []string, folders bool) Inputs {
	inputs, seen := Inputs{}, map[string]bool{}
	var addConfiguration func(path string)
	addConfiguration = func(path string) {
		if _, known := inputs[path]; known {
			return
		}
		inputs[path] = StateOf(path)
		text, _ := os.ReadFile(path) // most do not exist
		for _, match := range extended.FindAllSubmatch(text, -1) {
			addConfiguration(strings.TrimSuffix(filepath.Join(filepath.Dir(path), string(match[1])), ".json") + ".json")
		}
	}
	for _, file := range files {
		file, _ = filepath.Abs(file)
		if inputs[file] = StateOf(file); folders {
			inputs[filepath.Dir(file)] = StateOf(filepath.Dir(file))
		}
		for folder := filepath.Dir(file); !seen[folder]; folder = filepath.Dir(folder) {
			seen[folder] = true
			scopes, _ := os.ReadDir(filepath.Join(folder, "node_modules"))
			names := []string{"package.json", "node_modules", "quince-profiles", "quince-profile.json"}
			for _, scope := range slices.DeleteFunc(scopes, func(e os.DirEntry) bool { return e.Name()[0] != '@' }) {
				names = append(names, filepath.Join("node_modules", scope.Name()))
			}
			for _, name := range names {
				inputs[filepath.Join(folder, name)] = StateOf(filepath.Join(folder, name))
			}
			addConfiguration(filepath.Join(folder, "tsconfig.json"))
			addConfiguration(filepath.Join(folder, "jsconfig.json"))
		}
	}
	return inputs
}

// AreCurrent reports whether nothing has changed since the survey.
func (in Inputs) AreCurrent() bool {
	for path, state := range in {
		if StateOf(path) != state {
			return false
		}
	}
	return true
}

// clockTick bounds how far a file system's clock lags.
const clockTick = 20 * time.Millisecond

// ChangedSince reports whether the survey found a file that may have changed after a moment in the past.
func (in Inputs) ChangedSince(moment time.Time) bool {
	for _, state := range in {
		if !state.IsFolder && state.Changed >= moment.Add(-clockTick).UnixNano() && state.Changed <= time.Now().UnixNano() {
			return true
		}
	}
	return false
}

// AreSettled reports whether a build that started at a moment surely saw these states. A file system's clock is coarse,
// so a file that changed just before may change again and keep its state.
func (in Inputs) AreSettled(start time.Time) bool {
	for _, state := range in {
		tick := clockTick
		if state.Changed%int64(time.Second) == 0 {
			tick = 2 * time.Second
		}
		if state.Changed > start.Add(-tick).UnixNano() {
			return false
		}
	}
	return true
}
