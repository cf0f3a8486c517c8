"""What only the workflow needs: its plan, stamps, downloads, console and report."""
