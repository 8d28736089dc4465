//go:build js

package wasm

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/flintecs/flint/internal"
)

// storage is the saves.Storage of a browser; Storage in web/types.d.ts describes the other side.
type storage struct{ serve js.Value }

func (p page) storage() storage { return storage{p.host.Get("storage")} }

func (s storage) call(verb, slot, text string) (string, error) {
	answer := s.serve.Invoke(verb, slot, text)
	if problem := answer.Get("error"); problem.Truthy() {
		return "", errors.New(problem.String())
	}
	if value := answer.Get("value"); value.Type() == js.TypeString {
		return value.String(), nil
	}
	return "", fs.ErrNotExist
}

func (s storage) List() ([]string, error) {
	names, err := s.call("list", "", "")
	return strings.Fields(names), err
}

func (s storage) Read(slot string) ([]byte, error) {
	text, err := s.call("read", slot, "")
	if err != nil {
		return nil, err
	}
	save, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return nil, errors.New("the save is damaged: it is not base64")
	}
	return save, nil
}

func (s storage) Write(slot string, save []byte) error {
	_, err := s.call("write", slot, base64.StdEncoding.EncodeToString(save))
	return err
}

func (s storage) Delete(slot string) error {
	_, err := s.call("delete", slot, "")
	return err
}

// Name says what tells the game's keys from other games': its id or, where its address does not, its title.
func (s storage) Name(_ internal.Token, id, title string) { _, _ = s.call("name", id, title) }
