"""Carrying mail: IMAP, SMTP and Maildir."""
