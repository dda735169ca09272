package cache

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"sync"
)

// Identity tells this compiler, with the runtime inside it, from any other. It is empty if unknown.
var Identity = sync.OnceValue(func() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return ""
	}
	// The Go linker puts a hash of the whole executable near its start, unless told not to.
	start := make([]byte, 32<<10)
	if _, err := io.ReadFull(file, start); err != nil {
		return ""
	}
	if id := buildID(start); id != "" {
		return id
	}
	return fmt.Sprint(path, info.Size(), info.ModTime().UnixNano())
})

// buildID returns the id in an ELF note, or in the text of any other executable, or "".
func buildID(start []byte) string {
	const length = 83 // four hashes of 20 characters, with slashes between
	for _, marker := range []string{"\x04\x00\x00\x00Go\x00\x00", "\xff Go build ID: \""} {
		_, id, _ := bytes.Cut(start, []byte(marker))
		if len(id) >= length && id[20] == '/' && id[41] == '/' && id[62] == '/' {
			return string(id[:length])
		}
	}
	return ""
}
