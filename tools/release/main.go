// Command release builds what is handed out for a version, and publishes nothing:
//
//	go run ./tools/release -version 0.1.0 [-o dist]
//
// It runs from the repository's root, and writes an archive for each host, the npm packages, and SHA256SUMS.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"quince/target"
)

func main() {
	log.SetFlags(0)
	version := flag.String("version", "", "the `version`, such as 1.2.3")
	folder := flag.String("o", "dist", "the `folder` to write to")
	flag.Parse()
	if err := release(".", *version, *folder); err != nil {
		log.Fatal(err)
	}
}

var semanticVersion = regexp.MustCompile(`^\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func release(root, version, folder string) error {
	if !semanticVersion.MatchString(version) {
		return errors.New("give -version a version such as 1.2.3")
	}
	manual, err := readManual(root)
	if err != nil {
		return err
	}
	outputs := map[string]archive{"npm-quince-" + version + ".tgz": launcherPackage(version, manual["README.md"])}
	for _, host := range target.All {
		compiler, err := build(root, version, host)
		if err != nil {
			return err
		}
		name := fmt.Sprintf("quince-%s-%v", version, host)
		files := maps.Clone(manual)
		files["quince"] = compiler
		outputs[name+".tar.gz"] = archive{name, files, "quince"}
		outputs[fmt.Sprintf("npm-quince-%s-%s.tgz", platformOf(host), version)] = platformPackage(version, host, compiler)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		data, err := outputs[name].encode()
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, name), data, 0o666)
		}
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o666)
}

func readManual(root string) (map[string][]byte, error) {
	source, files := os.DirFS(root), map[string][]byte{}
	for _, pattern := range []string{"README.md", "CHANGELOG.md", "docs/*", "examples/*.ts"} {
		names, _ := fs.Glob(source, pattern) // the patterns are sound
		if len(names) == 0 {
			return nil, fmt.Errorf("there is no %s: run this from the repository's root", pattern)
		}
		for _, name := range names {
			data, err := fs.ReadFile(source, name)
			if err != nil {
				return nil, err
			}
			files[name] = data
		}
	}
	return files, nil
}

func build(root, version string, host target.Target) ([]byte, error) {
	scratch, err := os.MkdirTemp("", "quince-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "quince")
	command := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags", "-s -w -X main.release="+version, "-o", path, "./cmd/quince")
	command.Dir, command.Env = root, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+host.OS, "GOARCH="+host.Arch)
	if output, err := command.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("building for %v: %w\n%s", host, err, output)
	}
	return os.ReadFile(path)
}
