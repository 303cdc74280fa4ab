"""Every command but `play`, and the headless player. A game never imports them."""
