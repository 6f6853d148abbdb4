package classroom

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
	gossh "golang.org/x/crypto/ssh"
)

const hostKeyName = "ssh_host_ed25519_key"

// hostKey reads the key in a folder, or makes it, and leaves it private to the user.
// wish's own helper fails when only the private half of its pair was removed.
func hostKey(folder string) (gossh.Signer, error) {
	path := filepath.Join(folder, hostKeyName)
	stored, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		stored, err = makeHostKey(path)
	}
	if err == nil {
		err = os.Chmod(path, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep the host key: %w", err)
	}
	key, err := gossh.ParsePrivateKey(stored)
	if err != nil {
		return nil, fmt.Errorf("the host key %s is damaged; remove it to have a new one made", path)
	}
	return key, nil
}

func makeHostKey(path string) ([]byte, error) {
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(key, "fulcrum")
	if err != nil {
		return nil, err
	}
	stored := pem.EncodeToMemory(block)
	return stored, atomicwriter.WriteFile(path, stored, 0o600)
}
