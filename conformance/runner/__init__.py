"""The one runner: send cases to any adapter, and judge what comes back."""
