"""What every part needs: checked arguments, safe text, frozen classes and the progress bar."""
