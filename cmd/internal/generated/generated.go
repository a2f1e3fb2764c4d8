// Package generated writes, and checks, the files that `go generate` makes.
package generated

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/crawlrules/crawlrules/cmd/internal/atomicfile"
)

// File is one generated file.
type File struct {
	Path   string // from the repository root
	Render func(root string) ([]byte, error)
}

// Main is the whole of a generator program.
func Main(files []File) {
	root := flag.String("root", ".", "the repository's top directory")
	flag.Parse()
	log.SetFlags(0)
	if err := Write(*root, files); err != nil {
		log.Fatal(err)
	}
}

// Write writes every file, or none if one of them cannot be rendered.
func Write(root string, files []File) error {
	contents := make([][]byte, len(files))
	for i, file := range files {
		var err error
		if contents[i], err = file.Render(root); err != nil {
			return fmt.Errorf("generating %s: %w", file.Path, err)
		}
	}
	for i, file := range files {
		path := filepath.Join(root, file.Path)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := atomicfile.Replace(path, contents[i]); err != nil {
			return err
		}
	}
	return nil
}

// Check returns an error for each file that Write would change.
func Check(root string, files []File) error {
	var errs []error
	for _, file := range files {
		want, err := file.Render(root)
		if err != nil {
			return err
		}
		if got, err := os.ReadFile(filepath.Join(root, file.Path)); err != nil || !bytes.Equal(got, want) {
			errs = append(errs, fmt.Errorf("%s is stale or missing: run `go generate ./...`", file.Path))
		}
	}
	return errors.Join(errs...)
}
