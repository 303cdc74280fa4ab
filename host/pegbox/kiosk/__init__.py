"""What only a kiosk needs. A desktop game never imports it."""
