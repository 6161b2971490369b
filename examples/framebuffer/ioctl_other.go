//go:build !linux

package main

import (
	"errors"
	"unsafe"
)

func (deviceFile) ioctl(uintptr, unsafe.Pointer) error { return errors.New("this example needs Linux") }
