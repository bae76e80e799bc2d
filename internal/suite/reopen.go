package suite

import (
	"context"

	"mobagent/executor"
)

// Reopen loads an address afresh. It goes by way of a blank page, since a URL with a fragment would only scroll.
func Reopen(ctx context.Context, device executor.Device, address string) error {
	if err := device.Open(ctx, "about:blank"); err != nil {
		return err
	}
	return device.Open(ctx, address)
}
