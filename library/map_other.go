//go:build !unix

package library

import "os"

func mapFile(path string) ([]byte, error) { return os.ReadFile(path) }
