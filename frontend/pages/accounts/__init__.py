"""Signing up and in, with django-allauth, and what people can do with their own data."""
