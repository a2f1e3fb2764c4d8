package starter

import (
	"errors"
	"os"
)

// Create writes all of the files or none, and never replaces one.
func Create(files []File) error {
	for i, file := range files {
		out, err := os.OpenFile(file.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		created := files[:i]
		if err == nil {
			_, err = out.Write(file.Data)
			created, err = files[:i+1], errors.Join(err, out.Close())
		}
		if err != nil {
			for _, file := range created {
				err = errors.Join(err, os.Remove(file.Name))
			}
			return err
		}
	}
	return nil
}
