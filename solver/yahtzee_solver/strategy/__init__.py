"""Strategies that a person can learn: their words, their play, their files, and finding one."""
