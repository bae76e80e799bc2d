package adb

import "context"

type guardKey struct{}

// WithGuard returns a context in which nothing is sent unless guard returns nil just before.
// Unlike a cancellation, that also holds for the tidying up that follows one.
func WithGuard(ctx context.Context, guard func() error) context.Context {
	return context.WithValue(ctx, guardKey{}, guard)
}

func guarded(ctx context.Context) error {
	if guard, has := ctx.Value(guardKey{}).(func() error); has {
		return guard()
	}
	return nil
}
