package library

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"quince/cache"
)

// cachePath returns the file for a configuration, or "" if there can be none.
func cachePath(folder string, config Config) string {
	if folder == "" || cache.Identity() == "" {
		return ""
	}
	key := sha256.Sum256(fmt.Appendf(nil, "%s %#v", cache.Identity(), config))
	return filepath.Join(folder, cache.Runtimes.Name, fmt.Sprintf("%v-%x", config.Target, key[:12]))
}

// save leaves a compiled runtime for later builds. If it cannot, they are only slower.
func save(path string, data []byte) {
	if path != "" {
		_ = cache.Runtimes.Put(path, data, 0o644)
	}
}

// mapFile returns a file's contents, which stay mapped for the life of the process.
func mapFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE)
}
